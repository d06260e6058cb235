declare void @step()
declare i32 @__CxxFrameHandler3(...)

define void @no_personality() {
;~ error: a function with a `cleanuppad` needs a personality
;~   help: write `personality ptr @__CxxFrameHandler3` or `@_except_handler3` before the `{`
  invoke void @step() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}

define void @placement() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %more unwind label %late
more:
  invoke void @step() to label %jump unwind label %done
;~ error «%done»: `%done` is unwound to, but does not start with a pad
;~   help: begin it with `%pad = cleanuppad within none []`, or with a `catchswitch`
jump:
  br label %cleanup
;~ error «%cleanup»: `%cleanup` starts with a `cleanuppad`, so only an exception can enter it
;~   help: branch to an ordinary block; a pad is named after `unwind`, or by its `catchswitch`
late:
  call void @step()
  %a = cleanuppad within none []
;~ error: a `cleanuppad` must be the first instruction of its block
;~   help: only a `phi` may come before it
  catchret from %a to label %done
;~ error «%a»: a `catchret` must name the `catchpad` that it leaves
;~   help: a cleanup ends with `cleanupret from %pad unwind to caller`
cleanup:
  %b = cleanuppad within none []
  unreachable
done:
  ret void
}

define void @handlers() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %more unwind label %dispatch
more:
  invoke void @step() to label %done unwind label %catch
;~ error «%catch»: nothing can unwind straight to the `catchpad` in `%catch`
;~   help: unwind to the block of its `catchswitch`, which chooses among the handlers
dispatch:
  %switch = catchswitch within none [label %catch, label %done] unwind to caller
;~ error «%done»: the handler `%done` does not start with a `catchpad`
;~   help: begin it with `catchpad within %switch [...]`
catch:
  %pad = catchpad within none [ptr null, i32 64, ptr null]
;~ error: a `catchpad` must name its `catchswitch`
;~   help: write the name that stands before that pad's `=`
  catchret from %switch to label %done
;~ error «%switch»: a `catchret` must name the `catchpad` that it leaves
;~   help: this is the result of a `catchswitch`
done:
  ret void
}

define void @parents() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  invoke void @step() to label %more unwind label %inner
;~ error «%inner»: `%inner` is within `%pad`, but this edge starts outside that pad
;~   help: if the call is inside that pad, give it `[ "funclet"(token %pad) ]`; if not, make `%inner` `within none`
more:
  invoke void @step() [ "funclet"(token %pad) ] to label %leave unwind label %dispatch
;~ error «%dispatch»: `%dispatch` cannot handle an exception that is raised inside it
;~   help: unwind to a pad further out, or to the caller
leave:
  call void @step() [ "funclet"(token %switch) ]
;~ error: a `"funclet"` bundle must name one `catchpad` or `cleanuppad`
;~   help: name the pad that the call is inside; outside all pads, leave the bundle out
  catchret from %pad to label %done
inner:
  %cleanup = cleanuppad within %pad []
  cleanupret from %cleanup unwind to caller
done:
  ret void
}

define void @disagreement() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %done unwind label %first
first:
  %a = cleanuppad within none []
  invoke void @step() [ "funclet"(token %a) ] to label %leave unwind label %second
;~ related «%second»: the other way out
leave:
  cleanupret from %a unwind to caller
;~ error: exceptions leave the `cleanuppad` `%a` in two ways: `unwind to caller` and `unwind label %second`
;~   help: the tables have room for one destination, so make the two the same
second:
  %b = cleanuppad within none []
  cleanupret from %b unwind to caller
done:
  ret void
}

define void @cycle() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %done unwind label %first
first:
  %a = cleanuppad within none []
  cleanupret from %a unwind label %second
second:
  %b = cleanuppad within none []
  cleanupret from %b unwind label %first
;~ error «%first»: `%second` unwinds to `%first`, which leads back to it
;~   help: make the outermost `unwind to caller`
done:
  ret void
}

define void @sound() {
  ret void
}
