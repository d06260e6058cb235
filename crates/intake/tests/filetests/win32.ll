declare void @step()
declare i32 @filter()
declare i32 @__CxxFrameHandler3(...)
declare i32 @_except_handler3(...)

define void @landing_pad() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  unreachable
done:
  ret void
}

define void @filter_under_cxx() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %one, label %padded] unwind to caller
one:
  %a = catchpad within %switch [ptr @filter]
  catchret from %a to label %done
padded:
  %b = catchpad within %switch [ptr @filter, i32 0, ptr null]
  catchret from %b to label %done
done:
  ret void
}

define void @catch_under_seh() personality ptr @_except_handler3 {
  invoke void @step() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %one, label %two] unwind to caller
one:
  %a = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %a to label %done
two:
  %b = catchpad within %switch [ptr @filter]
  catchret from %b to label %done
done:
  ret void
}

define void @bundles() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %one, label %two, label %three] unwind to caller
one:
  %a = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %a to label %after
after:
  call void @step() [ "funclet"(token %a) ]
  br label %done
two:
  %b = catchpad within %switch [ptr null, i32 64, ptr null]
  call void @step()
  ret void
three:
  %c = catchpad within %switch [ptr null, i32 64, ptr null]
  br label %done
done:
  ret void
}

define void @sound() {
  ret void
}
