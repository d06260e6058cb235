; opt-22: accepts some of these, and then its back end crashes
declare void @step()
declare i32 @filter()
declare i32 @__CxxFrameHandler3(...)
declare i32 @_except_handler3(...)

define void @landing_pad() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
;~ error: `landingpad` belongs to the Itanium scheme, and cannot be used with `__CxxFrameHandler3`
;~   help: write `cleanuppad` and `cleanupret` for a cleanup, and `catchswitch` and `catchpad` for a catch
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
;~ error: under `__CxxFrameHandler3` a `catchpad` takes three operands: a type, flags and a slot
;~   help: for a filter, name the personality `_except_handler3`. Here `[ptr null, i32 64, ptr null]` is `catch (...)`, and `[ptr @"??_R0H@8", i32 0, ptr %slot]` is `catch (int)`
  catchret from %a to label %done
padded:
  %b = catchpad within %switch [ptr @filter, i32 0, ptr null]
;~ warning: this function is taken for a type descriptor, so the handler never matches
;~   help: `[ptr null, i32 64, ptr null]` is `catch (...)`, and `[ptr @"??_R0H@8", i32 0, ptr %slot]` is `catch (int)`
  catchret from %b to label %done
done:
  ret void
}

define void @catch_under_seh() personality ptr @_except_handler3 {
  invoke void @step() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %one, label %two] unwind to caller
;~ warning: a `__try` has one `__except`, so all handlers but the first are dropped
;~   help: nest one `catchswitch` for each
one:
  %a = catchpad within %switch [ptr null, i32 64, ptr null]
;~ warning: these are the operands of a C++ `catch`, but under SEH a `catchpad` takes only a filter
;~   help: write `[ptr @filter]`; or name `__CxxFrameHandler3`, and let the personality switch rewrite it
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
;~ warning: this call's `"funclet"` bundle names a pad that it is not directly inside, so LLVM silently drops it
;~   help: remove the bundle
  br label %done
two:
  %b = catchpad within %switch [ptr null, i32 64, ptr null]
;~ related: inside this pad
;~ related: inside this pad
  call void @step()
;~ warning: this call is inside a pad but has no `"funclet"` bundle, so LLVM silently drops it and all after it
;~   help: add `[ "funclet"(token %b) ]` after its arguments and attributes
  ret void
;~ warning: a `ret` inside a pad becomes `unreachable`
;~   help: leave the catch with `catchret from %b to label ...`
three:
  %c = catchpad within %switch [ptr null, i32 64, ptr null]
;~ related: inside this pad
  br label %done
done:
  ret void
;~ warning: this `ret` is reached both inside and outside a pad, and LLVM drops it on one way
;~   help: leave a catch by `catchret` rather than `br`, or give the pad a copy of the block
}

define void @sound() {
  ret void
}
