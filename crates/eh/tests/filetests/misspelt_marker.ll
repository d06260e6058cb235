; `fewest` passes over a marker, but a misspelt one is an unknown call that may throw.
; show: stores
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.strat.p0(ptr)
declare i32 @__CxxFrameHandler3(...)
declare void @step()

define void @start() personality ptr @__CxxFrameHandler3 {
entry:
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  invoke void @step() to label %done unwind label %pad
done:
  ret void
pad:
  %token = cleanuppad within none []
  cleanupret from %token unwind to caller
}

define void @strat() personality ptr @__CxxFrameHandler3 {
entry:
  %slot = alloca i32
  call void @llvm.lifetime.strat.p0(ptr %slot)
  invoke void @step() to label %done unwind label %pad
done:
  ret void
pad:
  %token = cleanuppad within none []
  cleanupret from %token unwind to caller
}

;> start
;>   EveryCall: prologue -1, entry 0
;>   Llvm: prologue -1, entry 0
;>   Fewest: prologue 0
;>   Scopes: prologue -1, entry 0
;> strat
;>   EveryCall: prologue -1, entry -1, entry 0
;>   Llvm: prologue -1, entry 0
;>   Fewest: prologue -1, entry 0
;>   Scopes: prologue -1, entry 0
