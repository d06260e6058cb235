; Signatures and attributes that a wrapper has to carry over.
target triple = "wasm32-unknown-emscripten"

%pair = type { i32, i8 }

declare %pair @mixed({ i32, %pair }, <2 x i8>, float, ...)
declare ptr @allocate(i32, i32)
declare i32 @__gxx_personality_v0(...)

define void @f(ptr %callee) personality ptr @__gxx_personality_v0 {
  %1 = invoke %pair ({ i32, %pair }, <2 x i8>, float, ...) @mixed({ i32, %pair } undef, <2 x i8> undef, float 1.0, i32 3)
          to label %2 unwind label %pad, !note !{}
2:
  %3 = invoke fastcc noalias ptr @allocate(i32 signext 1, i32 2) #0
          to label %4 unwind label %pad
4:
  invoke void %callee(ptr sret(%pair) %3) noreturn cold [ "deopt"(i32 1) ]
          to label %5 unwind label %pad
5:
  resume { ptr, i32 } { ptr @allocate, i32 1 }
pad:
  landingpad { ptr, i32 } cleanup catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } undef
}

attributes #0 = { allocsize(0,1) }
