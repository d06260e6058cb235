; A catch that holds a try notes its ESP, and every continuation sets ESP afresh.
define i32 @nested() personality ptr @__CxxFrameHandler3 {
entry:
  %code = alloca i32
  invoke void @step() to label %done unwind label %outer
outer:
  %outer.switch = catchswitch within none [label %first] unwind to caller
first:
  %first.pad = catchpad within %outer.switch [ptr @"??_R0H@8", i32 0, ptr %code]
  invoke void @step() [ "funclet"(token %first.pad) ] to label %leave unwind label %inner
inner:
  %inner.switch = catchswitch within %first.pad [label %second] unwind to caller
second:
  %second.pad = catchpad within %inner.switch [ptr null, i32 64, ptr null]
  catchret from %second.pad to label %leave
leave:
  %caught = load i32, ptr %code
  catchret from %first.pad to label %done
done:
  %result = phi i32 [ 0, %entry ], [ %caught, %leave ]
  ret i32 %result
}

@"??_R0H@8" = external global i8
declare void @step()
declare i32 @__CxxFrameHandler3(...)
