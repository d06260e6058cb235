target triple = "wasm32-unknown-emscripten"

declare i32 @setjmp(ptr) returns_twice
declare void @use(ptr)
declare i32 @emscripten_asm_const_int(ptr, ptr, ptr)
declare i32 @personality(...)

define void @address() {
  store ptr @setjmp, ptr null
  ret void
}

define void @invoke(ptr %buffer) personality ptr @personality {
  %jumped = call i32 @setjmp(ptr %buffer)
  invoke void @use(ptr null) to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  ret void
done:
  ret void
}

define void @javascript(ptr %buffer) {
  %jumped = call i32 @setjmp(ptr %buffer)
  %result = call i32 @emscripten_asm_const_int(ptr null, ptr null, ptr null)
  ret void
}

define void @in_catch(ptr %buffer) personality ptr @personality {
  invoke void @use(ptr null) to label %done unwind label %switch
switch:
  %handlers = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %handlers [ptr null]
  %jumped = call i32 @setjmp(ptr %buffer) [ "funclet"(token %pad) ]
  catchret from %pad to label %done
done:
  ret void
}

define void @odd_types() personality ptr @personality {
  %jumped = call i8 @setjmp()
  resume i32 0
}

define void @fine(ptr %buffer) {
  %jumped = call i32 @setjmp(ptr %buffer)
  call void @use(ptr null)
  ret void
}
