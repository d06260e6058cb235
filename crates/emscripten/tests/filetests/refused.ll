; modes: exceptions sjlj wasm-sjlj
target triple = "wasm32-unknown-emscripten"

declare i32 @setjmp(ptr) returns_twice
declare void @use(ptr)
declare i32 @emscripten_asm_const_int(ptr, ptr, ptr)
declare i32 @personality(...)

define void @address() {
  store ptr @setjmp, ptr null
;~ error under sjlj: `setjmp` is used as a value, but it can only be called directly
;~ error under wasm-sjlj: `setjmp` is used as a value, but it can only be called directly
  ret void
}

define void @invoke(ptr %buffer) personality ptr @personality {
  %jumped = call i32 @setjmp(ptr %buffer)
  invoke void @use(ptr null) to label %done unwind label %pad
;~ error under sjlj: this function calls `setjmp` and also has an `invoke`
pad:
  %caught = landingpad { ptr, i32 } cleanup
  ret void
done:
  ret void
}

define void @javascript(ptr %buffer) {
  %jumped = call i32 @setjmp(ptr %buffer)
  %result = call i32 @emscripten_asm_const_int(ptr null, ptr null, ptr null)
;~ error under sjlj: `EM_ASM` cannot be used in a function that calls `setjmp`
;~ error under wasm-sjlj: `EM_ASM` cannot be used in a function that calls `setjmp`
  ret void
}

define void @in_catch(ptr %buffer) personality ptr @personality {
  invoke void @use(ptr null) to label %done unwind label %switch
;~ error under sjlj: this function calls `setjmp` and also has an `invoke`
switch:
  %handlers = catchswitch within none [label %catch] unwind to caller
;~ error under exceptions: Emscripten's lowering of exceptions needs landing pads, but this is a funclet pad
catch:
  %pad = catchpad within %handlers [ptr null]
  %jumped = call i32 @setjmp(ptr %buffer) [ "funclet"(token %pad) ]
;~ error under wasm-sjlj: `setjmp` cannot be called inside a catch or a cleanup
  catchret from %pad to label %done
done:
  ret void
}

define void @odd_types() personality ptr @personality {
  %jumped = call i8 @setjmp()
;~ error under sjlj: this call of `setjmp` does not take one pointer and return `i32`
;~ error under wasm-sjlj: this call of `setjmp` does not take one pointer and return `i32`
  resume i32 0
;~ error under exceptions: an exception must be a pair of a pointer and an `i32` selector here
}

define void @fine(ptr %buffer) {
  %jumped = call i32 @setjmp(ptr %buffer)
  call void @use(ptr null)
  ret void
}

;> exceptions still lowers: @invoke
;> sjlj still lowers: @fine
;> wasm-sjlj still lowers: @invoke @fine
