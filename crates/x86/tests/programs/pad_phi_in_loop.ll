; The phi of a catchswitch is read after a later invoke that also unwinds to it, but does not throw.
; The copy made for that invoke must not be seen.
@"??_7type_info@@6B@" = external constant ptr
@int_type = global { ptr, ptr, [3 x i8] } { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }
@catchable = constant { i32, ptr, i32, i32, i32, i32, ptr } { i32 1, ptr @int_type, i32 0, i32 -1, i32 0, i32 4, ptr null }
@catchables = constant { i32, ptr } { i32 1, ptr @catchable }
@throw_info = constant { i32, ptr, ptr, ptr } { i32 0, ptr null, ptr null, ptr @catchables }

declare x86_stdcallcc void @_CxxThrowException(ptr, ptr)
declare i32 @__CxxFrameHandler3(...)

define void @throw_below_three(i32 %n) {
entry:
  %object = alloca i32
  %small = icmp slt i32 %n, 3
  br i1 %small, label %throw, label %done
throw:
  call x86_stdcallcc void @_CxxThrowException(ptr %object, ptr @throw_info)
  unreachable
done:
  ret void
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw_below_three(i32 0) to label %wrong unwind label %dispatch
dispatch:
  %round = phi i32 [ 1, %entry ], [ %next, %again ]
  %older = phi i32 [ 50, %entry ], [ %round, %again ]
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %again
again:
  %next = add i32 %round, 1
  invoke void @throw_below_three(i32 %round) to label %check unwind label %dispatch
check:
  %tens = mul i32 %round, 10
  %both = add i32 %tens, %older
  %difference = sub i32 %both, 32
  ret i32 %difference
wrong:
  ret i32 99
}
