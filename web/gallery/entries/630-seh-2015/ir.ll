; Written by hand in the form that LLVM had in September 2015, with handlers already outlined.
target datalayout = "e-m:x-p:32:32-i64:64-f80:32-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc"

define void @work() "wineh-parent"="work" personality i32 (...)* @_except_handler3 {
entry:
  invoke void @step(i32 1)
          to label %finally unwind label %inner

finally:
  invoke void @tidy()
          to label %more unwind label %outer

more:
  invoke void @step(i32 2)
          to label %done unwind label %outer

inner:
  %a = landingpad { i8*, i32 }
          cleanup
          catch i32 ()* @work.filter
  %x = call i8* (...) @llvm.eh.actions(i32 0, void ()* @work.finally, i32 1, i32 ()* @work.filter, i32 -1, i8* blockaddress(@work, %except))
  indirectbr i8* %x, [label %except]

outer:
  %b = landingpad { i8*, i32 }
          catch i32 ()* @work.filter
  %y = call i8* (...) @llvm.eh.actions(i32 1, i32 ()* @work.filter, i32 -1, i8* blockaddress(@work, %except))
  indirectbr i8* %y, [label %except]

except:
  call void @step(i32 3)
  br label %done

done:
  ret void
}

define internal i32 @work.filter() {
entry:
  ret i32 1
}

define internal void @work.finally() "wineh-parent"="work" {
entry:
  call void @tidy()
  ret void
}

declare void @step(i32)
declare void @tidy()
declare i32 @_except_handler3(...)
declare i8* @llvm.eh.actions(...)
