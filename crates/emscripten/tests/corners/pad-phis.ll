; Calls inside a catch become invokes of a cleanup that already has phis.
target triple = "wasm32-unknown-emscripten"

declare i32 @setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32) noreturn
declare i32 @step(i32)
declare i32 @__gxx_wasm_personality_v0(...)

define void @f(ptr %buffer) personality ptr @__gxx_wasm_personality_v0 {
entry:
  %jumped = call i32 @setjmp(ptr %buffer)
  %a = invoke i32 @step(i32 1) to label %next unwind label %switch
next:
  %b = invoke i32 @step(i32 2) to label %done unwind label %cleanup
switch:
  %handlers = catchswitch within none [label %catch] unwind label %cleanup
catch:
  %catch.pad = catchpad within %handlers [ptr null]
  %c = call i32 @step(i32 3) [ "funclet"(token %catch.pad) ]
  %d = invoke i32 @step(i32 4) [ "funclet"(token %catch.pad) ] to label %jump unwind label %cleanup
jump:
  call void @longjmp(ptr %buffer, i32 1) [ "funclet"(token %catch.pad) ]
  unreachable
cleanup:
  %computed = phi i32 [ %a, %next ], [ 7, %switch ], [ %c, %catch ]
  %constant = phi i32 [ 5, %next ], [ 7, %switch ], [ 9, %catch ]
  %cleanup.pad = cleanuppad within none []
  %e = call i32 @step(i32 %computed) [ "funclet"(token %cleanup.pad) ]
  cleanupret from %cleanup.pad unwind to caller
done:
  ret void
}
