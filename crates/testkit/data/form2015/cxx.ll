; try { step(1); Obj o; step(2); } catch (...) { step(4); } step(3);
; The destructor is step(5), and is left out of the path where nothing is thrown.
target datalayout = "e-m:x-p:32:32-i64:64-f80:32-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc"

%TypeDescriptor = type { i8**, i8*, [3 x i8] }
%CatchableType = type { i32, i8*, i32, i32, i32, i32, i8* }
%CatchableTypeArray = type { i32, [1 x %CatchableType*] }
%ThrowInfo = type { i32, i8*, i8*, i8* }

define void @f() "wineh-parent"="f" personality i32 (...)* @__CxxFrameHandler3 {
entry:
  invoke void @step(i32 1) to label %more unwind label %outer

more:
  invoke void @step(i32 2) to label %done unwind label %inner

outer:
  %a = landingpad { i8*, i32 } catch i8* null
  %x = call i8* (...) @llvm.eh.actions(i32 1, i8* null, i32 -1, i8* ()* @f.catch)
  indirectbr i8* %x, [label %done]

inner:
  %b = landingpad { i8*, i32 } cleanup catch i8* null
  %y = call i8* (...) @llvm.eh.actions(i32 0, void ()* @f.dtor, i32 1, i8* null, i32 -1, i8* ()* @f.catch)
  indirectbr i8* %y, [label %done]

done:
  call void @step(i32 3)
  ret void
}

define internal i8* @f.catch() "wineh-parent"="f" {
entry:
  call void @step(i32 4)
  ret i8* blockaddress(@f, %done)
}

define internal void @f.dtor() "wineh-parent"="f" {
entry:
  call void @step(i32 5)
  ret void
}

define void @step(i32 %n) {
entry:
  %thrown = alloca i32
  %said = call i32 (i8*, ...) @printf(i8* getelementptr ([9 x i8], [9 x i8]* @reached, i32 0, i32 0), i32 %n)
  %chosen = load i32, i32* @raising
  %raises = icmp eq i32 %n, %chosen
  br i1 %raises, label %raise, label %done

raise:
  store i32 %n, i32* %thrown
  %object = bitcast i32* %thrown to i8*
  call x86_stdcallcc void @_CxxThrowException(i8* %object, %ThrowInfo* @_TI1H)
  unreachable

done:
  ret void
}

; Runs f once for each step that may raise, and once more with none raising.
define i32 @main() {
entry:
  br label %round

round:
  %n = phi i32 [ 0, %entry ], [ %next, %round ]
  store i32 %n, i32* @raising
  %said = call i32 (i8*, ...) @printf(i8* getelementptr ([10 x i8], [10 x i8]* @round, i32 0, i32 0), i32 %n)
  call void @f()
  %next = add i32 %n, 1
  %again = icmp slt i32 %next, 3
  br i1 %again, label %round, label %done

done:
  ret i32 0
}

@raising = global i32 0
@round = constant [10 x i8] c"round %d\0A\00"
@reached = constant [9 x i8] c"step %d\0A\00"

declare i32 @printf(i8*, ...)
declare i8* @llvm.eh.actions(...)
declare i32 @__CxxFrameHandler3(...)
declare x86_stdcallcc void @_CxxThrowException(i8*, %ThrowInfo*)

@"\01??_7type_info@@6B@" = external constant i8*
@"\01??_R0H@8" = global %TypeDescriptor { i8** @"\01??_7type_info@@6B@", i8* null, [3 x i8] c".H\00" }
@"_CT??_R0H@84" = constant %CatchableType { i32 1, i8* bitcast (%TypeDescriptor* @"\01??_R0H@8" to i8*), i32 0, i32 -1, i32 0, i32 4, i8* null }
@_CTA1H = constant %CatchableTypeArray { i32 1, [1 x %CatchableType*] [%CatchableType* @"_CT??_R0H@84"] }
@_TI1H = constant %ThrowInfo { i32 0, i8* null, i8* null, i8* bitcast (%CatchableTypeArray* @_CTA1H to i8*) }
