; The switch to SEH has to take the pad out first.
; personality: seh3
declare void @__std_terminate()
declare i32 @__CxxFrameHandler3(...)
declare void @step()

define void @work() personality ptr @__CxxFrameHandler3 {
;~ note: a cleanup cannot hold pads, so those of its inlined destructors are dropped; under SEH an exception from such a destructor replaces the old one, where C++ would terminate
;~ note: under SEH this function's cleanups also run for hardware faults, which the C++ personality lets pass
entry:
  invoke void @step() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  invoke void @step() [ "funclet"(token %pad) ] to label %released unwind label %terminate
terminate:
  %inner = cleanuppad within %pad []
  call void @__std_terminate() [ "funclet"(token %inner) ]
  unreachable
released:
  cleanupret from %pad unwind to caller
done:
  ret void
}

;> work: states: 1
