; A pad that only a dead invoke names gets no state, and a function that has no other gets no record.
; show: outcomes, stores
declare i32 @__CxxFrameHandler3(...)
declare void @step()

define void @one_pad_left() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @step() to label %done unwind label %dispatch
dead:
  invoke void @step() to label %done unwind label %cleanup
;~ warning: no path reaches this `invoke`, so the function's unreachable blocks are deleted before its states are numbered
done:
  ret void
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %caught = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %caught to label %done
}

define void @no_pad_left() personality ptr @__CxxFrameHandler3 {
entry:
  ret void
dead:
  invoke void @step() to label %dead unwind label %cleanup
;~ warning: no path reaches this `invoke`, so the function's unreachable blocks are deleted before its states are numbered
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
}

;> one_pad_left: states: 2
;> no_pad_left: It has no pads, so no catch block or cleanup can run in it and it needs no record, although it names a personality. The optimiser removes a pad when nothing in its scope can throw.
;> one_pad_left
;>   EveryCall: prologue -1, entry 0
;>   Llvm: prologue -1, entry 0
;>   Fewest: prologue 0
;>   Scopes: prologue -1, entry 0
