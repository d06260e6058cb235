; So do its filters, a table of its labels, its aliases and the rest of its comdat, and theirs in turn.
$parent = comdat any
@labels = internal constant [1 x ptr] [ptr blockaddress(@parent, %next)]
@other_name = alias void (), ptr @parent
@guard = internal global i32 0, comdat($parent)

define linkonce_odr void @parent() comdat {
  %x = alloca i32
  call void (...) @llvm.localescape(ptr %x)
  call void asm sideeffect "nop", ""()
  br label %next
next:
  ret void
}

define internal void @finally(ptr %frame) {
  %y = alloca i32
  call void (...) @llvm.localescape(ptr %y)
  %x = call ptr @llvm.localrecover(ptr @parent, ptr %frame, i32 0)
  store i32 1, ptr %x
  ret void
}

define internal void @filter_in_finally(ptr %frame) {
  %y = call ptr @llvm.localrecover(ptr @finally, ptr %frame, i32 0)
  store i32 1, ptr %y
  ret void
}

define ptr @uses_the_table() {
  ret ptr @labels
}

declare void @llvm.localescape(...)
declare ptr @llvm.localrecover(ptr, ptr, i32)
