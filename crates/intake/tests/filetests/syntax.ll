declare void @step(i32)

define i32 @several_at_once(i32 %n, ptr %p) {
entry:
  %a = add int %n, 1
  store 1, ptr %p
  call void @step(%n)
  %b = laod i32, ptr %p
  %c = add i32 %a, i32 %b
  %d = 5
  // a comment
  %e = call void @step(i32 %d)
  %f = add i32 %n,
  %g = add i64 %n, %f
  store ptr 0, ptr %p
  return %c
}

define void @labels() {
  br next
%next:
  invoke void @step(i32 1) to label %done
done:
  ret
}

define void @no_parameters(void) {
  ret void
}

define void @unclosed() {
  ret void

define void @sound() {
  ret void
}

call void @step(i32 1)
defne void @typo()
@string = constant [3 x i8] c"abc\00"
@missing = global i32
