; A function's thunk goes with it. Its callers stay.
declare i32 @__CxxFrameHandler3(...)
declare void @step()

define void @timed() personality ptr @__CxxFrameHandler3 {
  call void asm sideeffect "nop", ""()
  invoke void @step() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}

define void @caller() {
  call void @timed()
  ret void
}
