; Late stack slots, an unreachable setjmp, an idle one, and longjmp as a value.
target triple = "wasm32-unknown-emscripten"

@table = global { i32, [1 x ptr] } { i32 0, [1 x ptr] [ptr @_longjmp] }

declare i32 @_setjmp(ptr) returns_twice
declare void @_longjmp(ptr, i32) noreturn
; Without this, LLVM 22 gives `_longjmp` the name of `setjmp`.
declare void @longjmp(ptr, i32) noreturn
declare void @use(ptr, i32)
declare void @free(ptr)

define i32 @late_slots(i32 %0) {
  %2 = add i32 %0, 1
  %3 = alloca [8 x i32], align 16
  %dynamic = alloca i8, i32 %2
  %named = alloca i8, i32 4
  call i32 @_setjmp(ptr %3)
  tail call void @use(ptr %named, i32 %2)
  call void @use(ptr %dynamic, i32 %2)
  br label %loop
loop:
  %count = phi i32 [ 0, %1 ], [ %next, %loop ], [ %dead, %unreached ]
  %again = call i32 @_setjmp(ptr %3)
  %next = add i32 %count, %again
  call void @helper()
  %done = icmp eq i32 %next, 9
  br i1 %done, label %end, label %loop
unreached:
  %lost = add i32 %0, 2
  %third = call i32 @_setjmp(ptr %3)
  %dead = add i32 %lost, %third
  br label %loop
end:
  call void @_longjmp(ptr @table, i32 %count)
  ret i32 %next
}

define void @helper() nounwind {
  call void @use(ptr @_longjmp, i32 0)
  call void @_longjmp(ptr null, i32 1)
  ret void
}

define i32 @idle(ptr %buffer) {
  %1 = call i32 @_setjmp(ptr %buffer)
  call void @free(ptr %buffer)
  %2 = add i32 %1, 1
  ret i32 %2
}
