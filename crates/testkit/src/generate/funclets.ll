target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc"

@flag = global i32 0, align 4
@int = global { ptr, ptr, [3 x i8] } { ptr null, ptr null, [3 x i8] c".H\00" }
@char = global { ptr, ptr, [3 x i8] } { ptr null, ptr null, [3 x i8] c".D\00" }

define internal i32 @filter() {
  ret i32 1
}

declare void @may_throw(i32)
declare void @throws() noreturn
declare void @no_throw(i32) nounwind
declare void @reads(i32) nounwind memory(read)
declare void @pure(i32) memory(none)
declare void @pure_no_throw(i32) nounwind memory(none)
declare i32 @_setjmp3(ptr, i32, ...) returns_twice

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
declare void @llvm.assume(i1)
declare i32 @llvm.ctpop.i32(i32)
declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)
declare void @llvm.seh.try.begin()
declare void @llvm.seh.try.end()
declare void @llvm.seh.scope.begin()
declare void @llvm.seh.scope.end()
