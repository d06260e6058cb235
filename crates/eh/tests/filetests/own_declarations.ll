; Each declaration is made once, and the module's own are reused.
; show: added
%EHRegistrationNode = type { ptr, ptr }
declare ptr @llvm.stacksave.p0()
declare i32 @__CxxFrameHandler3(...)
declare void @step()

define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %3 unwind label %1 ; may throw
1:
  %2 = cleanuppad within none []
  cleanupret from %2 unwind to caller
3:
  ret void
}

define void @g() personality ptr @__CxxFrameHandler3 {
  invoke void @step() to label %3 unwind label %1 ; may throw
1:
  %2 = cleanuppad within none []
  cleanupret from %2 unwind to caller
3:
  ret void
}

;> %CXXExceptionRegistration = type { ptr, %EHRegistrationNode, i32 }
;>   %eh.record = alloca %CXXExceptionRegistration, align 4
;>   call void @llvm.x86.seh.ehregnode(ptr %eh.record)
;>   %eh.esp = call ptr @llvm.stacksave.p0()
;>   %eh.saved_esp = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 0
;>   store ptr %eh.esp, ptr %eh.saved_esp, align 4
;>   %eh.state = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 2
;>   store i32 -1, ptr %eh.state, align 4
;>   %eh.node = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 1
;>   %eh.handler = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node, i32 0, i32 1
;>   store ptr @"__ehhandler$f", ptr %eh.handler, align 4
;>   %eh.older = load ptr, ptr addrspace(257) null, align 4
;>   %eh.next = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node, i32 0, i32 0
;>   store ptr %eh.older, ptr %eh.next, align 4
;>   store ptr %eh.node, ptr addrspace(257) null, align 4
;>   %eh.state.1 = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 2
;>   store i32 0, ptr %eh.state.1, align 4
;>   %eh.node.1 = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 1
;>   %eh.next.1 = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node.1, i32 0, i32 0
;>   %eh.older.1 = load ptr, ptr %eh.next.1, align 4
;>   store ptr %eh.older.1, ptr addrspace(257) null, align 4
;>   %eh.record = alloca %CXXExceptionRegistration, align 4
;>   call void @llvm.x86.seh.ehregnode(ptr %eh.record)
;>   %eh.esp = call ptr @llvm.stacksave.p0()
;>   %eh.saved_esp = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 0
;>   store ptr %eh.esp, ptr %eh.saved_esp, align 4
;>   %eh.state = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 2
;>   store i32 -1, ptr %eh.state, align 4
;>   %eh.node = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 1
;>   %eh.handler = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node, i32 0, i32 1
;>   store ptr @"__ehhandler$g", ptr %eh.handler, align 4
;>   %eh.older = load ptr, ptr addrspace(257) null, align 4
;>   %eh.next = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node, i32 0, i32 0
;>   store ptr %eh.older, ptr %eh.next, align 4
;>   store ptr %eh.node, ptr addrspace(257) null, align 4
;>   %eh.state.1 = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 2
;>   store i32 0, ptr %eh.state.1, align 4
;>   %eh.node.1 = getelementptr inbounds nuw %CXXExceptionRegistration, ptr %eh.record, i32 0, i32 1
;>   %eh.next.1 = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node.1, i32 0, i32 0
;>   %eh.older.1 = load ptr, ptr %eh.next.1, align 4
;>   store ptr %eh.older.1, ptr addrspace(257) null, align 4
;> declare ptr @llvm.x86.seh.lsda(ptr)
;> define internal i32 @"__ehhandler$f"(ptr %exception, ptr %node, ptr %context, ptr %dispatcher) "safeseh" {
;> entry:
;>   %eh.tables = call ptr @llvm.x86.seh.lsda(ptr @f)
;>   %verdict = tail call i32 @__CxxFrameHandler3(ptr inreg %eh.tables, ptr %exception, ptr %node, ptr %context, ptr %dispatcher)
;>   ret i32 %verdict
;> declare void @llvm.x86.seh.ehregnode(ptr)
;> define internal i32 @"__ehhandler$g"(ptr %exception, ptr %node, ptr %context, ptr %dispatcher) "safeseh" {
;> entry:
;>   %eh.tables = call ptr @llvm.x86.seh.lsda(ptr @g)
;>   %verdict = tail call i32 @__CxxFrameHandler3(ptr inreg %eh.tables, ptr %exception, ptr %node, ptr %context, ptr %dispatcher)
;>   ret i32 %verdict
