declare void @llvm.localescape(...)
declare ptr @llvm.localrecover(ptr, ptr, i32)
declare void @elsewhere()

define void @parent() {
  %a = alloca i32
  %b = alloca i32
  call void (...) @llvm.localescape(ptr %a, ptr %b)
  ret void
}

define void @sound(ptr %frame) {
  %last = call ptr @llvm.localrecover(ptr @parent, ptr %frame, i32 1)
  ret void
}

define void @past_the_end(ptr %frame) {
  %slot = call ptr @llvm.localrecover(ptr @parent, ptr %frame, i32 2)
;~ error: `@parent` has no escaped slot 2, as it escapes 2
;~   help: the slots are the arguments of its `@llvm.localescape`, counted from 0
  ret void
}

define void @before_the_start(ptr %frame) {
  %slot = call ptr @llvm.localrecover(ptr @parent, ptr %frame, i32 -2)
;~ error: `@parent` has no escaped slot -2, as it escapes 2
;~   help: the slots are the arguments of its `@llvm.localescape`, counted from 0
  ret void
}

define void @nothing_escaped(ptr %frame) {
  %slot = call ptr @llvm.localrecover(ptr @sound, ptr %frame, i32 0)
;~ error: `@sound` has no escaped slot 0, as it escapes 0
;~   help: the slots are the arguments of its `@llvm.localescape`, counted from 0
  ret void
}

define void @only_declared(ptr %frame) {
  %slot = call ptr @llvm.localrecover(ptr @elsewhere, ptr %frame, i32 0)
;~ error: `@elsewhere` is not a function with a body here, so it has no slots
;~   help: name the function that calls `@llvm.localescape`
  ret void
}
