; The smallest frame: a record, one state store and a cleanup funclet.
define void @"?work@@YAXXZ"() personality ptr @__CxxFrameHandler3 {
entry:
  %guard = alloca i8
  invoke void @"?step@@YAXH@Z"(i32 1) to label %done unwind label %cleanup
done:
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr %guard) nounwind
  ret void
cleanup:
  %pad = cleanuppad within none []
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr %guard) nounwind [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
}

declare void @"?step@@YAXH@Z"(i32)
declare x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr)
declare i32 @__CxxFrameHandler3(...)
