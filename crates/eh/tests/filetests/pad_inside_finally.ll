; An exception may leave a `__finally`, so under SEH the edge is real, and LLVM refuses the function too.
declare void @__std_terminate()
declare i32 @_except_handler3(...)
declare void @step()

define void @work() personality ptr @_except_handler3 {
entry:
  invoke void @step() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  invoke void @step() [ "funclet"(token %pad) ] to label %released unwind label %terminate
terminate:
  %inner = cleanuppad within %pad []
;~ error: Windows cannot have a pad inside a cleanup
  call void @__std_terminate() [ "funclet"(token %inner) ]
  unreachable
released:
  cleanupret from %pad unwind to caller
done:
  ret void
}

;> work: faulty
