; The module has /EHa already, so that flag is no advice.
declare void @llvm.localescape(...)
declare void @llvm.seh.try.begin()

define void @f() {
  %n = alloca i32
  call void (...) @llvm.localescape(ptr %n)
;~ warning: the optimiser dropped this function's `__try`, having decided that nothing in it can fault or throw
  call void @llvm.seh.try.begin()
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"eh-asynch", i32 1}

;> f: The optimiser dropped its `__try`, having decided that nothing in the block can fault or throw. The leftover `llvm.localescape` shows that there was one. Compile with `-O0` to keep it.
