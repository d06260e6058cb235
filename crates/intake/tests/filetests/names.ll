declare void @step(i32)
declare void @step(i32)
%T = type { i32 }
%T = type { i32 }

define i32 @undefined(i32 %count) {
entry:
  %x = add i32 %cuont, %other
  br i1 true, label %finsh, label %elsewhere
finish:
  ret i32 %x
}

define i32 @repeated(i32 %x) {
  %0 = add i32 %x, 1
  %x = add i32 1, 1
  %5 = add i32 1, 1
  %3 = add i32 1, 1
  br label %a
a:
  br label %a
a:
  ret i32 %a
}

define void @no_terminator() {
entry:
  call void @step(i32 1)
next:
  call void @step(i32 2)
}

define void @misspelt_callee() {
  call void @stpe(i32 1)
  ret void
}

define void @sound() {
  ret void
}

define void @block_then_value() {
  br label %x
next:
  %x = add i32 1, 1
  ret void
}
