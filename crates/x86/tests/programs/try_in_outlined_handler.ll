; The 2015 form of: try { throw; } catch (...) { int own = 5; try { throw; } catch (...) { ... } ... }
; The outer handler is resumed, and must find its own frame again.
%Catchable = type { i32, i8*, i32, i32, i32, i32, i8* }
@int_type = global { i8*, i8*, [3 x i8] } { i8* null, i8* null, [3 x i8] c".H\00" }
@catchable = constant %Catchable { i32 1, i8* bitcast ({ i8*, i8*, [3 x i8] }* @int_type to i8*), i32 0, i32 -1, i32 0, i32 4, i8* null }
@catchables = constant { i32, %Catchable* } { i32 1, %Catchable* @catchable }
@throw_info = constant { i32, i8*, i8*, { i32, %Catchable* }* } { i32 0, i8* null, i8* null, { i32, %Catchable* }* @catchables }
@total = global i32 100

define void @fail() {
  %object = alloca i8, i32 4
  call x86_stdcallcc void @_CxxThrowException(i8* %object, i8* bitcast ({ i32, i8*, i8*, { i32, %Catchable* }* }* @throw_info to i8*))
  unreachable
}

define i32 @main() "wineh-parent"="main" personality i32 (...)* @__CxxFrameHandler3 {
entry:
  invoke void @fail() to label %done unwind label %pad
pad:
  %a = landingpad { i8*, i32 } catch i8* null
  %to = call i8* (...) @llvm.eh.actions(i32 1, i8* null, i32 -1, i8* ()* @main.outer)
  indirectbr i8* %to, [label %done]
done:
  %expected = phi i32 [ 0, %entry ], [ 205, %pad ]
  %total = load i32, i32* @total
  %difference = sub i32 %total, %expected
  ret i32 %difference
}

define internal i8* @main.outer() "wineh-parent"="main" personality i32 (...)* @__CxxFrameHandler3 {
entry:
  %own = alloca i32
  store i32 5, i32* %own
  invoke void @fail() to label %after unwind label %pad
pad:
  %a = landingpad { i8*, i32 } catch i8* null
  %to = call i8* (...) @llvm.eh.actions(i32 1, i8* null, i32 -1, i8* ()* @main.inner)
  indirectbr i8* %to, [label %after]
after:
  %five = load i32, i32* %own
  %old = load i32, i32* @total
  %new = add i32 %old, %five
  store i32 %new, i32* @total
  ret i8* blockaddress(@main, %done)
}

define internal i8* @main.inner() "wineh-parent"="main" {
entry:
  %old = load i32, i32* @total
  %new = mul i32 %old, 2
  store i32 %new, i32* @total
  ret i8* blockaddress(@main.outer, %after)
}

declare i8* @llvm.eh.actions(...)
declare i32 @__CxxFrameHandler3(...)
declare x86_stdcallcc void @_CxxThrowException(i8*, i8*)
