declare void @step()
declare i32 @__CxxFrameHandler3(...)
define void @f() personality ptr @__CxxFrameHandler3 {
  %code = alloca i32
    #4(i1 poison)
  invoke void @step() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr @"??_R0H@8", i32 0, ptr %code]
  catchret from %pad to label %done
done:
  ret void
}
