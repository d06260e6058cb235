; Without /EHa only invokes show a scope, and a C++ function has no use for more than LLVM's stores.
; placement: scopes
; show: stores
declare i32 @__CxxFrameHandler3(...)
declare i32 @_except_handler3(...)
declare void @step()
declare i32 @filter()

define void @seh(ptr %p) personality ptr @_except_handler3 {
entry:
  store i32 1, ptr %p
;~ note: the IR does not say where the `__try` begins, so a hardware fault here is taken to be inside it, as it comes just before the first call there
  invoke void @step() to label %between unwind label %dispatch
between:
  store i32 2, ptr %p
  invoke void @step() to label %last unwind label %dispatch
last:
  store i32 3, ptr %p
;~ note: the IR does not say where the `__try` ends, so a hardware fault here is taken to be inside it, as nothing shows that it has ended
  br label %after
dispatch:
  %switch = catchswitch within none [label %except] unwind to caller
except:
  %pad = catchpad within %switch [ptr @filter]
  catchret from %pad to label %after
after:
  store i32 4, ptr %p
  ret void
}

define void @cxx(ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  store i32 1, ptr %p
  invoke void @step() to label %after unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %after
after:
  store i32 2, ptr %p
  ret void
}

;> seh
;>   EveryCall: prologue -1, entry 0, between 0
;>   Llvm: prologue -1, entry 0
;>   Fewest: prologue -1, entry 0
;>   Scopes: prologue -1, entry 0, after -1
;> cxx
;>   EveryCall: prologue -1, entry 0
;>   Llvm: prologue -1, entry 0
;>   Fewest: prologue 0
;>   Scopes: prologue -1, entry 0
