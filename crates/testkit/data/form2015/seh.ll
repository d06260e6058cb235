; __try { __try { step(1); } __finally { fin(); } step(2); } __except (filt()) { step(3); }
; fin() is left out of the path where nothing is raised. It is step(5), and the filter is step(4).
target datalayout = "e-m:x-p:32:32-i64:64-f80:32-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc"

define void @g() "wineh-parent"="g" personality i32 (...)* @_except_handler3 {
entry:
  invoke void @step(i32 1) to label %more unwind label %inner

more:
  invoke void @step(i32 2) to label %done unwind label %outer

inner:
  %a = landingpad { i8*, i32 } cleanup catch i32 ()* @filt
  %x = call i8* (...) @llvm.eh.actions(i32 0, void ()* @fin, i32 1, i32 ()* @filt, i32 -1, i8* blockaddress(@g, %exc))
  indirectbr i8* %x, [label %exc]

outer:
  %b = landingpad { i8*, i32 } catch i32 ()* @filt
  %y = call i8* (...) @llvm.eh.actions(i32 1, i32 ()* @filt, i32 -1, i8* blockaddress(@g, %exc))
  indirectbr i8* %y, [label %exc]

exc:
  call void @step(i32 3) nounwind
  br label %done

done:
  ret void
}

define i32 @filt() {
entry:
  call void @step(i32 4)
  ret i32 1
}

define void @fin() {
entry:
  call void @step(i32 5)
  ret void
}

define void @step(i32 %n) {
entry:
  %said = call i32 (i8*, ...) @printf(i8* getelementptr ([9 x i8], [9 x i8]* @reached, i32 0, i32 0), i32 %n)
  %chosen = load i32, i32* @raising
  %raises = icmp eq i32 %n, %chosen
  br i1 %raises, label %raise, label %done

raise:
  call x86_stdcallcc void @RaiseException(i32 -536870911, i32 0, i32 0, i32* null)
  unreachable

done:
  ret void
}

; Runs g once for each step that may raise, and once more with none raising.
define i32 @main() {
entry:
  br label %round

round:
  %n = phi i32 [ 0, %entry ], [ %next, %round ]
  store i32 %n, i32* @raising
  %said = call i32 (i8*, ...) @printf(i8* getelementptr ([10 x i8], [10 x i8]* @round, i32 0, i32 0), i32 %n)
  call void @g()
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
declare i32 @_except_handler3(...)
declare x86_stdcallcc void @RaiseException(i32, i32, i32, i32*)
