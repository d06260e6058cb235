; _except_handler4, with a filter that reaches a local of its over-aligned parent.
define i32 @guarded(i32 %wanted) personality ptr @_except_handler4 {
entry:
  %code = alloca i32, align 16
  call void (...) @llvm.localescape(ptr %code)
  store i32 %wanted, ptr %code
  invoke void @step() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %except] unwind to caller
except:
  %pad = catchpad within %switch [ptr @filter]
  catchret from %pad to label %done
done:
  %result = phi i32 [ 0, %entry ], [ %wanted, %except ]
  ret i32 %result
}

define internal i32 @filter() {
  %ebp = call ptr @llvm.frameaddress.p0(i32 1)
  %frame = call ptr @llvm.eh.recoverfp(ptr @guarded, ptr %ebp)
  %code = call ptr @llvm.localrecover(ptr @guarded, ptr %frame, i32 0)
  %verdict = load i32, ptr %code
  ret i32 %verdict
}

declare void @step()
declare i32 @_except_handler4(...)
declare void @llvm.localescape(...)
declare ptr @llvm.frameaddress.p0(i32)
declare ptr @llvm.eh.recoverfp(ptr, ptr)
declare ptr @llvm.localrecover(ptr, ptr, i32)
