; The edges go, and with them a phi's value, the branch weights and, as they are counted, the numbers.
; show: prepared
declare i32 @value()
declare i32 @__CxxFrameHandler3(...)
declare void @step()

define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  invoke i32 @value() [ "funclet"(token %pad) ] to label %4 unwind label %dispatch, !prof !0
dispatch:
  %2 = catchswitch within %pad [label %catch] unwind to caller
;~ warning: a `try` inside a cleanup never catches on 32-bit Windows, so LLVM silently drops it
catch:
  %3 = catchpad within %2 [ptr null, i32 64, ptr null]
  catchret from %3 to label %4
4:
  %5 = phi i32 [ %1, %cleanup ], [ 0, %catch ]
  cleanupret from %pad unwind to caller
done:
  ret void
}

!0 = !{!"branch_weights", i32 9, i32 1}

;>   invoke void @step() to label %done unwind label %cleanup
;> cleanup:
;>   %pad = cleanuppad within none []
;>   %1 = call i32 @value() [ "funclet"(token %pad) ]
;>     ; This `invoke` inside a cleanup becomes a plain call, as it does in LLVM. If an exception leaves a cleanup, the C++ runtime itself ends the program, so its `unwind` label could never be reached.
;>   br label %2
;>     ; The call above was an `invoke`. This branch goes where that went when nothing was thrown.
;> 2:
;>     ; Renumbered to close the gap that deleted lines left.
;>   %3 = phi i32 [ %1, %cleanup ]
;>     ; One way into this block has been removed, and so has the value for it.
;>   cleanupret from %pad unwind to caller
;> done:
;>   ret void
