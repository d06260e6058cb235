%Pair = type { i32, i32 }
%Hidden = type opaque
%Loop = type { i32, %Loop }
@pair = global %Pair { i32 1, i8 2 }
@tenth = global float 0.1
@a = alias i32, ptr @b
@b = alias i32, ptr @a

declare void @step(i32)
declare i32 @printf(ptr, ...)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)

define i32 @operands(i32 %n, i64 %wide, ptr %p, double %d) {
entry:
  %a = add i32 %wide, 1
  %b = add i32 %p, 1
  %c = add double %d, %d
  %e = trunc i32 %n to i64
  %f = getelementptr %Pair, ptr %p, i32 0, i32 2
  %g = load %Hidden, ptr %p
  %h = select i1 true, i32 1, i64 2
  store ptr %p, i32 %n
  store i32 @pair, ptr %p
  call i32 (ptr, ...) @printf(i32 %n)
  call void @llvm.memset.p0.i32(ptr %p, i8 0)
  br i32 %n, label %one, label %two
one:
  switch i32 %n, label %two [ i32 1, label %one
                              i32 1, label %two ]
two:
  ret void
}

define void @tail(i32 %n) {
  musttail call void @step(i32 %n)
  call void @step(i32 %n)
  ret void
}

define void @disagrees_with_its_callee() {
  call void @step(i32 1, i32 2)
  call void @step(i64 1)
  ret void
}

define void @sound() {
  ret void
}
