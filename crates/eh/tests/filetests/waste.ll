; One function for each kind of store that LLVM wastes.
; placement: fewest
; show: stores, calls
declare i32 @__CxxFrameHandler3(...)
declare i32 @_except_handler3(...)
declare void @step()
declare i32 @filter()
declare void @llvm.lifetime.end.p0(ptr)

define void @first_call_is_an_invoke() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @step() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  call void @step() [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  ret void
}

define void @loop(i1 %again) personality ptr @__CxxFrameHandler3 {
entry:
  call void @step()
  br label %round
round:
  invoke void @step() to label %latch unwind label %cleanup
latch:
  br i1 %again, label %round, label %done
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}

define void @handler() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @step() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  call void @step() [ "funclet"(token %pad) ]
  catchret from %pad to label %done
done:
  ret void
}

define void @marker() personality ptr @_except_handler3 {
entry:
  %local = alloca i32
  invoke void @step() to label %between unwind label %finally
between:
  call void @llvm.lifetime.end.p0(ptr %local)
  invoke void @step() to label %done unwind label %finally
finally:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}

; Here nothing may go: each store to %p could fault, and is outside the `__try`.
define void @faults(ptr %p) personality ptr @_except_handler3 {
entry:
  %local = alloca i32
  store i32 1, ptr %p
  invoke void @step() to label %between unwind label %finally
between:
  call void @llvm.lifetime.end.p0(ptr %local)
  store i32 2, ptr %p
  invoke void @step() to label %done unwind label %finally
finally:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}

;> first_call_is_an_invoke
;>   EveryCall: prologue -1, entry 0
;>   Llvm: prologue -1, entry 0
;>   Fewest: prologue 0
;>   Scopes: prologue -1, entry 0
;> loop
;>   EveryCall: prologue -1, entry -1, round 0
;>   Llvm: prologue -1, round 0
;>   Fewest: prologue -1, entry 0
;>   Scopes: prologue -1, round 0
;> handler
;>   EveryCall: prologue -1, entry 0, catch 1
;>   Llvm: prologue -1, entry 0, catch 1
;>   Fewest: prologue 0
;>   Scopes: prologue -1, entry 0, catch 1
;> marker
;>   EveryCall: prologue -1, entry 0, between -1, between 0
;>   Llvm: prologue -1, entry 0, between -1, between 0
;>   Fewest: prologue 0
;>   Scopes: prologue -1, entry 0
;> faults
;>   EveryCall: prologue -1, entry 0, between -1, between 0
;>   Llvm: prologue -1, entry 0, between -1, between 0
;>   Fewest: prologue -1, entry 0, between -1, between 0
;>   Scopes: prologue -1, entry 0
;> first_call_is_an_invoke: Runs in state 0. No store here: the function is already in that state, since the prologue.
;> first_call_is_an_invoke: Runs in state -1. No store here: it is inside a cleanup, where the runtime keeps the state as it unwinds.
;> loop: Runs in state -1. No store here: the function is already in that state, since the prologue.
;> loop: Runs in state 0. No store here: it was hoisted to the end of `%entry`.
;> handler: Runs in state 0. No store here: the function is already in that state, since the prologue.
;> handler: Runs in state 1. No store here: the runtime stored that state on its way into the handler.
;> marker: Runs in state 0. No store here: the function is already in that state, since the prologue.
;> marker: Runs in state 0. No store here: it emits no code, so it cannot raise.
;> marker: Runs in state 0. No store here: the function is already in that state, since the prologue.
;> faults: Runs in state 0, which is stored just before it.
;> faults: Runs in state -1, which is stored just before it.
;> faults: Runs in state 0, which is stored just before it.
