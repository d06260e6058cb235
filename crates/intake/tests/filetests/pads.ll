declare void @step()
declare i32 @__CxxFrameHandler3(...)

define void @no_personality() {
  invoke void @step() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}

define void @placement() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %more unwind label %late
more:
  invoke void @step() to label %jump unwind label %done
jump:
  br label %cleanup
late:
  call void @step()
  %a = cleanuppad within none []
  catchret from %a to label %done
cleanup:
  %b = cleanuppad within none []
  unreachable
done:
  ret void
}

define void @handlers() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %more unwind label %dispatch
more:
  invoke void @step() to label %done unwind label %catch
dispatch:
  %switch = catchswitch within none [label %catch, label %done] unwind to caller
catch:
  %pad = catchpad within none [ptr null, i32 64, ptr null]
  catchret from %switch to label %done
done:
  ret void
}

define void @parents() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  invoke void @step() to label %more unwind label %inner
more:
  invoke void @step() [ "funclet"(token %pad) ] to label %leave unwind label %dispatch
leave:
  call void @step() [ "funclet"(token %switch) ]
  catchret from %pad to label %done
inner:
  %cleanup = cleanuppad within %pad []
  cleanupret from %cleanup unwind to caller
done:
  ret void
}

define void @disagreement() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %done unwind label %first
first:
  %a = cleanuppad within none []
  invoke void @step() [ "funclet"(token %a) ] to label %leave unwind label %second
leave:
  cleanupret from %a unwind to caller
second:
  %b = cleanuppad within none []
  cleanupret from %b unwind to caller
done:
  ret void
}

define void @cycle() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %done unwind label %first
first:
  %a = cleanuppad within none []
  cleanupret from %a unwind label %second
second:
  %b = cleanuppad within none []
  cleanupret from %b unwind label %first
done:
  ret void
}

define void @sound() {
  ret void
}
