; The markers stand in for the flag that says /EHa.
; opt-22: refuses, as the text is not a whole module
declare void @llvm.seh.scope.begin()

define void @sound() !dbg !3 {
  ret void
}

;> Warning: This is part of a module: it lacks its metadata. It is taken to be for 32-bit Windows. The state stores are not affected. The `llvm.seh` markers show that it was built with /EHa, so that is assumed.
