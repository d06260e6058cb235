; The `scopes` placement on the markers that clang writes under /EHa.
; placement: scopes
; show: stores, calls, reasons
declare i32 @__CxxFrameHandler3(...)
declare i32 @_except_handler3(...)
declare void @llvm.seh.try.begin()
declare void @llvm.seh.try.end()
declare void @llvm.seh.scope.begin()
declare void @llvm.seh.scope.end()
declare void @leaf() nounwind
declare i32 @filter()

; try { leaf(); } catch (...) {}  *p = 1;
define void @try_ends_where_its_handler_comes_back(ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @llvm.seh.try.begin() to label %body unwind label %dispatch
body:
  call void @leaf()
  br label %after
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 0, ptr null]
  catchret from %pad to label %after
after:
  store i32 1, ptr %p
  ret void
}

; try { *p = 1; } catch (...) { return; }  *p = 2;
define void @handler_that_never_comes_back(ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @llvm.seh.try.begin() to label %body unwind label %dispatch
body:
  store i32 1, ptr %p
  store i32 2, ptr %p
;~ note: the IR does not say where the `try` ends, so a hardware fault here is taken to be inside it, as nothing shows that it has ended
  ret void
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 0, ptr null]
  catchret from %pad to label %return
return:
  ret void
}

; Guard a;  { Guard b; }  *p = 1;
define void @outer_scope_stays_open(ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @llvm.seh.scope.begin() to label %with.a unwind label %destroy.a
with.a:
  invoke void @llvm.seh.scope.begin() to label %with.b unwind label %destroy.b
with.b:
  invoke void @llvm.seh.scope.end() to label %without.b unwind label %destroy.b
without.b:
  store i32 1, ptr %p
  invoke void @llvm.seh.scope.end() to label %done unwind label %destroy.a
done:
  ret void
destroy.b:
  %b = cleanuppad within none []
  cleanupret from %b unwind label %destroy.a
destroy.a:
  %a = cleanuppad within none []
  cleanupret from %a unwind to caller
}

; __try { *p = 1; *p = 2; if (leave) { *p = 3; return; } } __except (filter()) { return; }  *p = 4;
define void @jump_out_of_a_try(ptr %p, i1 %leave) personality ptr @_except_handler3 {
entry:
  invoke void @llvm.seh.try.begin() to label %body unwind label %dispatch
body:
  store i32 1, ptr %p
  store i32 2, ptr %p
  br i1 %leave, label %leaving, label %end
leaving:
  store i32 3, ptr %p
;~ note: the IR does not say where the `__try` ends, so a hardware fault here is taken to be inside it, as nothing shows that it has ended
  ret void
end:
  invoke void @llvm.seh.try.end() to label %after unwind label %dispatch
after:
  store i32 4, ptr %p
  ret void
dispatch:
  %switch = catchswitch within none [label %except] unwind to caller
except:
  %pad = catchpad within %switch [ptr @filter]
  catchret from %pad to label %return
return:
  ret void
}

;> try_ends_where_its_handler_comes_back
;>   EveryCall: prologue -1
;>   Llvm: prologue -1
;>   Fewest: prologue -1
;>   Scopes: prologue -1, entry 0, after -1
;> handler_that_never_comes_back
;>   EveryCall: prologue -1
;>   Llvm: prologue -1
;>   Fewest: prologue -1
;>   Scopes: prologue -1, entry 0
;> outer_scope_stays_open
;>   EveryCall: prologue -1, entry 0, with.a 1, with.b -1, without.b -1
;>   Llvm: prologue -1, entry 0, with.a 1, with.b -1
;>   Fewest: prologue 0, with.a 1, with.b -1
;>   Scopes: prologue -1, entry 0, with.a 1, with.b 0, without.b -1
;> jump_out_of_a_try
;>   EveryCall: prologue -1, entry 0, end 0
;>   Llvm: prologue -1, entry 0
;>   Fewest: prologue 0
;>   Scopes: prologue -1, entry 0, end -1
;> try_ends_where_its_handler_comes_back: This call runs in state 0 (inside the `try` at `%dispatch`). That state is stored just before it.
;> try_ends_where_its_handler_comes_back: This call runs in state 0 (inside the `try` at `%dispatch`). It needs no state store, because the record already holds that state, however the code got here.
;> handler_that_never_comes_back: This call runs in state 0 (inside the `try` at `%dispatch`). That state is stored just before it.
;> outer_scope_stays_open: This call runs in state 0 (the cleanup at `%destroy.a` is still to run). That state is stored just before it.
;> outer_scope_stays_open: This call runs in state 1 (the cleanup at `%destroy.b` is still to run). That state is stored just before it.
;> outer_scope_stays_open: This call runs in state 0 (the cleanup at `%destroy.a` is still to run). That state is stored just before it.
;> outer_scope_stays_open: This call runs in state -1 (nothing to catch or clean up). That state is stored just before it.
;> jump_out_of_a_try: This call runs in state 0 (inside the `__try` at `%dispatch`). That state is stored just before it.
;> jump_out_of_a_try: This call runs in state -1 (nothing to catch or clean up). That state is stored just before it.
;> try_ends_where_its_handler_comes_back: `llvm.seh.try.begin` marks that what follows may fault, so the record must hold 0 by then. Until here the state was -1.
;> try_ends_where_its_handler_comes_back: The `store` may fault, so the record must hold -1 by then. The runtime changed the state when it caught an exception, and LLVM does not rely on what it left.
;> handler_that_never_comes_back: `llvm.seh.try.begin` marks that what follows may fault, so the record must hold 0 by then. Until here the state was -1.
;> outer_scope_stays_open: `llvm.seh.scope.begin` marks that what follows may fault, so the record must hold 0 by then. Until here the state was -1.
;> outer_scope_stays_open: `llvm.seh.scope.begin` marks that what follows may fault, so the record must hold 1 by then. Until here the state was 0.
;> outer_scope_stays_open: `llvm.seh.scope.end` marks that what follows may fault, so the record must hold 0 by then. Until here the state was 1.
;> outer_scope_stays_open: `llvm.seh.scope.end` marks that what follows may fault, so the record must hold -1 by then. Until here the state was 0.
;> jump_out_of_a_try: `llvm.seh.try.begin` marks that what follows may fault, so the record must hold 0 by then. Until here the state was -1.
;> jump_out_of_a_try: `llvm.seh.try.end` marks that what follows may fault, so the record must hold -1 by then. Until here the state was 0.
