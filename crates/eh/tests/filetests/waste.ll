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
;> first_call_is_an_invoke: This call runs in state 0 (the cleanup at `%cleanup` is still to run). It needs no state store, because the record has held that state since the function began.
;> first_call_is_an_invoke: This call runs in state -1 (nothing to catch or clean up). It needs no state store, because it is in a cleanup, and the runtime updates the state itself as it unwinds.
;> loop: This call runs in state -1 (nothing to catch or clean up). It needs no state store, because the record has held that state since the function began.
;> loop: This call runs in state 0 (the cleanup at `%cleanup` is still to run). That state was stored earlier, at the end of `%entry`.
;> handler: This call runs in state 0 (inside the `try` at `%dispatch`). It needs no state store, because the record has held that state since the function began.
;> handler: This call runs in state 1 (inside the `catch (...)` of the `try` at `%dispatch`). It needs no state store, because the runtime stored that state when it caught the exception.
;> marker: This call runs in state 0 (the cleanup at `%finally` is still to run). It needs no state store, because the record has held that state since the function began.
;> marker: This call runs in state 0, but any state would do. It needs no state store, because it produces no machine code, so it cannot throw or fault.
;> marker: This call runs in state 0 (the cleanup at `%finally` is still to run). It needs no state store, because the record has held that state since the function began.
;> faults: This call runs in state 0 (the cleanup at `%finally` is still to run). That state is stored just before it.
;> faults: This call runs in state -1 (nothing to catch or clean up). That state is stored just before it.
;> faults: This call runs in state 0 (the cleanup at `%finally` is still to run). That state is stored just before it.
