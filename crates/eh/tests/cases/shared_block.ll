; The function and its catch both end in %fail, whose call needs a different state in each.
declare i32 @__CxxFrameHandler3(...)
declare void @step(i32)
declare void @give_up(i32) noreturn

define void @f(i1 %bad) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @step(i32 1) to label %fail unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  br i1 %bad, label %fail, label %resume
resume:
  catchret from %pad to label %done
fail:
  %code = phi i32 [ 1, %entry ], [ 2, %catch ]
  %twice = add i32 %code, %code
  call void @give_up(i32 %twice)
  unreachable
done:
  ret void
}
