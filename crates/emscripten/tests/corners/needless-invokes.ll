; Invokes that become calls, and the phis of the pads that lose their edges.
target triple = "wasm32-unknown-emscripten"

declare i32 @setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32) noreturn
declare i32 @safe() nounwind
declare void @use(i32, i32)
declare i32 @__gxx_personality_v0(...)

define void @f(ptr %buffer) personality ptr @__gxx_personality_v0 {
entry:
  %a = invoke i32 @safe() to label %one unwind label %shared, !note !{}
one:
  invoke void @use(i32 %a, i32 0) to label %two unwind label %shared
two:
  %b = invoke i32 @setjmp(ptr %buffer) to label %three unwind label %orphan
three:
  invoke void @use(i32 %a, i32 %b) to label %four unwind label %shared
four:
  invoke void @longjmp(ptr %buffer, i32 %b) to label %end unwind label %orphan
end:
  ret void
shared:
  %folds = phi i32 [ 1, %entry ], [ %a, %one ], [ %a, %three ]
  %stays = phi i32 [ 1, %entry ], [ 2, %one ], [ %b, %three ]
  %first = landingpad { ptr, i32 } cleanup
  call void @use(i32 %folds, i32 %stays)
  resume { ptr, i32 } %first
orphan:
  %last = phi i32 [ 4, %two ], [ 5, %four ]
  %second = landingpad { ptr, i32 } cleanup
  call void @use(i32 %last, i32 0)
  ret void
}
