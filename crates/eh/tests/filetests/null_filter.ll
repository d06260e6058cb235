; On x64 this would take every exception.
declare i32 @_except_handler3(...)
declare void @step()

define void @f() personality ptr @_except_handler3 {
  invoke void @step() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %except] unwind to caller
except:
  %pad = catchpad within %switch [ptr null]
;~ warning: a null filter is not a catch-all on x86: the runtime takes it for a `__finally`
  catchret from %pad to label %done
done:
  ret void
}

;> f: states: 1
