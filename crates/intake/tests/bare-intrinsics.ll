; No declaration has attributes. Each call follows a `try`, so it gets a store if it can raise.
target triple = "i686-pc-windows-msvc"

declare void @step()
declare i32 @__CxxFrameHandler3(...)
declare i32 @_except_handler3(...)
declare void @llvm.objc.release(ptr)
declare void @llvm.x86.sse2.pause()
declare i64 @llvm.readcyclecounter()
declare double @llvm.experimental.constrained.sqrt.f64(double, metadata, metadata)
declare i32 @llvm.smul.fix.i32(i32, i32, i32)
declare void @llvm.coro.resume(ptr)

define void @cxx() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %more unwind label %cleanup
more:
  call void @llvm.objc.release(ptr null)
  call void @llvm.x86.sse2.pause()
  %time = call i64 @llvm.readcyclecounter()
  %root = call double @llvm.experimental.constrained.sqrt.f64(double 2.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  invoke void @step() to label %done unwind label %cleanup
done:
  call void @llvm.coro.resume(ptr null)
  ret void
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
}

define void @seh() personality ptr @_except_handler3 {
  invoke void @step() to label %more unwind label %cleanup
more:
  %product = call i32 @llvm.smul.fix.i32(i32 2, i32 3, i32 0)
  invoke void @step() to label %done unwind label %cleanup
done:
  call void @llvm.objc.release(ptr null)
  ret void
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
}
