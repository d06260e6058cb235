; Each reason for giving a function no record.
declare i32 @__CxxFrameHandler4(...)
declare i32 @__C_specific_handler(...)
@alias = alias i32 (...), ptr @__CxxFrameHandler3
define i32 @__CxxFrameHandler3(...) {
  ret i32 1
}
declare void @step()

define void @links_by_hand(ptr %record) {
  store ptr %record, ptr addrspace(257) null
  ret void
}

define void @no_pads() personality ptr @__CxxFrameHandler3 {
  ret void
}

define available_externally void @only_for_inlining() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %3 unwind label %1 ; may throw
1:
  %2 = cleanuppad within none []
  cleanupret from %2 unwind to caller
3:
  ret void
}

define void @through_alias() personality ptr @alias {
  invoke void @step() to label %3 unwind label %1 ; may throw
1:
  %2 = cleanuppad within none []
  cleanupret from %2 unwind to caller
3:
  ret void
}

define void @other_personality() personality ptr @__CxxFrameHandler4 {
  invoke void @step() to label %3 unwind label %1 ; may throw
1:
  %2 = cleanuppad within none []
  cleanupret from %2 unwind to caller
3:
  ret void
}

define void @of_x64() personality ptr @__C_specific_handler {
;~ error: `__C_specific_handler` is not a personality of 32-bit x86, and reads no record
  invoke void @step() to label %3 unwind label %1 ; may throw
1:
  %2 = cleanuppad within none []
  cleanupret from %2 unwind to caller
3:
  ret void
}

;> __CxxFrameHandler3: It has nothing to catch or clean up, so it has no personality and needs no record. An exception simply passes it by.
;> links_by_hand: The compiler gives it no record, as it has no personality. It writes to `fs:[0]` itself, so it may link one of its own.
;> no_pads: It has no pads, so no catch block or cleanup can run in it and it needs no record, although it names a personality. The optimiser removes a pad when nothing in its scope can throw.
;> only_for_inlining: It is `available_externally`: the body is only here to be inlined, and no code is emitted for it.
;> through_alias: Its personality is not a function but an alias or an expression, which LLVM does not look through.
;> other_personality: Its personality is `__CxxFrameHandler4`. Only `__CxxFrameHandler3`, `_except_handler3` and `_except_handler4` get a record.
;> of_x64: faulty
