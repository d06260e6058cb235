; The function and its catch both end in %fail, whose call needs a different state in each.
; show: prepared, stores
declare i32 @__CxxFrameHandler3(...)
declare void @step(i32)
declare void @give_up(i32) noreturn

define void @f(i1 %bad) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @step(i32 1) to label %fail unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  br i1 %bad, label %fail, label %resume
resume:
  catchret from %pad to label %done
fail:
  %code = phi i32 [ 1, %entry ], [ 2, %catch ]
  %twice = add i32 %code, %code
  call void @give_up(i32 %twice)
  unreachable
done:
  ret void
}

;> entry:
;>   invoke void @step(i32 1)
;>     ; Changed to match the copies of a block that several funclets shared.
;>           to label %fail.for.entry unwind label %dispatch
;>     ; Changed to match the copies of a block that several funclets shared.
;> dispatch:
;>   %switch = catchswitch within none [label %catch] unwind to caller
;> catch:
;>   %pad = catchpad within %switch [ptr null, i32 64, ptr null]
;>   br i1 %bad, label %fail, label %resume
;> resume:
;>   catchret from %pad to label %done
;> fail:
;>   %code = phi i32 [ 2, %catch ]
;>     ; Changed to match the copies of a block that several funclets shared.
;>   %twice = add i32 %code, %code
;>   call void @give_up(i32 %twice)
;>   unreachable
;> done:
;>   ret void
;> fail.for.entry:
;>     ; Several funclets shared this code. The runtime calls each separately and in a state of its own, so each gets a copy.
;>   %code.for.entry = phi i32 [ 1, %entry ]
;>     ; Several funclets shared this code. The runtime calls each separately and in a state of its own, so each gets a copy.
;>   %twice.for.entry = add i32 %code.for.entry, %code.for.entry
;>     ; Several funclets shared this code. The runtime calls each separately and in a state of its own, so each gets a copy.
;>   call void @give_up(i32 %twice.for.entry)
;>     ; Several funclets shared this code. The runtime calls each separately and in a state of its own, so each gets a copy.
;>   unreachable
;>     ; Several funclets shared this code. The runtime calls each separately and in a state of its own, so each gets a copy.
;> f
;>   EveryCall: prologue -1, entry 0, fail 1, fail.for.entry -1
;>   Llvm: prologue -1, entry 0, fail 1, fail.for.entry -1
;>   Fewest: prologue 0, fail.for.entry -1
;>   Scopes: prologue -1, entry 0, fail 1, fail.for.entry -1
