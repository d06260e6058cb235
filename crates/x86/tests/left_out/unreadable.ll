; The same holds for a function that could not be read, whose error is the reader's.
@labels = constant ptr blockaddress(@broken, %next)

define void @broken() {
  nonsense
next:
  ret void
}

define internal void @finally(ptr %frame) {
  %x = call ptr @llvm.localrecover(ptr @broken, ptr %frame, i32 0)
  store i32 1, ptr %x
  ret void
}

define void @fine() {
  ret void
}

declare ptr @llvm.localrecover(ptr, ptr, i32)
