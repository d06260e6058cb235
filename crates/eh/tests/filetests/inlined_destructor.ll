; A destructor that was inlined into a cleanup brings the pad that terminates the program.
; show: prepared, outcomes
declare void @__std_terminate()
declare i32 @__CxxFrameHandler3(...)
declare void @step()

define void @work() personality ptr @__CxxFrameHandler3 {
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

;> entry:
;>   invoke void @step() to label %done unwind label %cleanup
;> cleanup:
;>   %pad = cleanuppad within none []
;>   call void @step() [ "funclet"(token %pad) ]
;>     ; This `invoke` inside a cleanup becomes a plain call, as it does in LLVM. If an exception leaves a cleanup, the C++ runtime itself ends the program, so its `unwind` label could never be reached.
;>   br label %released
;>     ; The call above was an `invoke`. This branch goes where that went when nothing was thrown.
;> released:
;>   cleanupret from %pad unwind to caller
;> done:
;>   ret void
;> work: states: 1
