define void @block_then_value() {
  br label %x
next:
  %x = add i32 1, 1
  ret void
}
