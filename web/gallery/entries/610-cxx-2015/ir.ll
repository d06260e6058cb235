; Written by hand in the form that LLVM had in September 2015, with handlers already outlined.
target datalayout = "e-m:x-p:32:32-i64:64-f80:32-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc"

%struct.Guard = type { i8 }

define void @work() "wineh-parent"="work" personality i32 (...)* @__CxxFrameHandler3 {
entry:
  %guard = alloca %struct.Guard
  call void (...) @llvm.localescape(%struct.Guard* %guard)
  invoke void @"\01?step@@YAXH@Z"(i32 1)
          to label %guarded unwind label %outer

guarded:
  invoke void @"\01?step@@YAXH@Z"(i32 2)
          to label %destroy unwind label %inner

destroy:
  call x86_thiscallcc void @"\01??1Guard@@QAE@XZ"(%struct.Guard* %guard) nounwind
  br label %done

outer:
  %a = landingpad { i8*, i32 }
          catch i8* null
  %x = call i8* (...) @llvm.eh.actions(i32 1, i8* null, i32 -1, i8* ()* @work.catch)
  indirectbr i8* %x, [label %done]

inner:
  %b = landingpad { i8*, i32 }
          cleanup
          catch i8* null
  %y = call i8* (...) @llvm.eh.actions(i32 0, void ()* @work.cleanup, i32 1, i8* null, i32 -1, i8* ()* @work.catch)
  indirectbr i8* %y, [label %done]

done:
  call void @"\01?step@@YAXH@Z"(i32 3)
  ret void
}

define internal i8* @work.catch() "wineh-parent"="work" {
entry:
  call void @"\01?step@@YAXH@Z"(i32 4)
  ret i8* blockaddress(@work, %done)
}

define internal void @work.cleanup() "wineh-parent"="work" {
entry:
  %ebp = call i8* @llvm.frameaddress(i32 1)
  %frame = call i8* @llvm.x86.seh.recoverfp(i8* bitcast (void ()* @work to i8*), i8* %ebp)
  %bytes = call i8* @llvm.localrecover(i8* bitcast (void ()* @work to i8*), i8* %frame, i32 0)
  %guard = bitcast i8* %bytes to %struct.Guard*
  call x86_thiscallcc void @"\01??1Guard@@QAE@XZ"(%struct.Guard* %guard) nounwind
  ret void
}

declare void @"\01?step@@YAXH@Z"(i32)
declare x86_thiscallcc void @"\01??1Guard@@QAE@XZ"(%struct.Guard*) nounwind
declare i32 @__CxxFrameHandler3(...)
declare i8* @llvm.eh.actions(...)
declare i8* @llvm.frameaddress(i32)
declare i8* @llvm.x86.seh.recoverfp(i8*, i8*)
declare i8* @llvm.localrecover(i8*, i8*, i32)
declare void @llvm.localescape(...)
