; opt-22: refuses, as the text is not a whole module
declare ptr @llvm.localrecover(ptr, ptr, i32)

define void @sound(ptr %frame) {
  %slot = call ptr @llvm.localrecover(ptr @cut_away, ptr %frame, i32 3)
  ret void
}

;> Warning: This is part of a module: it lacks declarations for `cut_away`. It is taken to be for 32-bit Windows. The state stores are not affected.
