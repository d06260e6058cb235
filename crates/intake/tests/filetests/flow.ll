declare i32 @get()
declare i32 @__CxxFrameHandler3(...)

define i32 @dominance(i1 %c) {
entry:
  %early = add i32 %late, 1
  %late = add i32 %late, 1
  br i1 %c, label %then, label %join
then:
  %x = add i32 1, 2
  br label %join
join:
  ret i32 %x
}

define i32 @phis(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %missing = phi i32 [ 1, %then ]
  %extra = phi i32 [ 1, %then ], [ 2, %entry ], [ 3, %join ]
  %sum = add i32 %missing, %extra
  %low = phi i32 [ 1, %then ], [ 2, %entry ]
  br label %entry
}

define i32 @result_in_the_handler() personality ptr @__CxxFrameHandler3 {
entry:
  %r = invoke i32 @get() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %done
done:
  ret i32 %r
}

define i32 @use_lists(i32 %n) {
  %sum = add i32 %n, %n
  ret i32 %sum
  uselistorder i32 %n, { 1, 0 }
}

define void @sound() {
  ret void
}
