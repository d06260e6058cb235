; `from` and `within` came late in 2015. Only a function that is of that time throughout may lack them.
declare void @step()
declare i32 @__CxxFrameHandler3(...)

define void @cleanup_without_from() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret %pad unwind to caller
;~ error «cleanupret»: expected `from` after this
;~   help: it is written like `cleanupret from %pad unwind to caller` or `cleanupret from %pad unwind label %outer`
done:
  ret void
}

define void @catch_without_from() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret %pad to label %done
;~ error «catchret»: expected `from` after this
;~   help: it is written like `catchret from %pad to label %next`
done:
  ret void
}

define void @cleanup_without_within() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad []
;~ error «cleanuppad»: expected `within` after this
;~   help: it is written like `%pad = cleanuppad within none []`
  cleanupret from %pad unwind to caller
done:
  ret void
}
