; The cookie masks the table and the guard.
; show: added
declare i32 @_except_handler4(...)
declare void @step()

define void @f() personality ptr @_except_handler4 {
  invoke void @step() to label %3 unwind label %1 ; may throw
1:
  %2 = cleanuppad within none []
  cleanupret from %2 unwind to caller
3:
  ret void
}

;> %EHRegistrationNode = type { ptr, ptr }
;> %SEHExceptionRegistration = type { ptr, ptr, %EHRegistrationNode, i32, i32 }
;> declare i32 @_except_handler4(...) "safeseh"
;>   %eh.record = alloca %SEHExceptionRegistration, align 4
;>   call void @llvm.x86.seh.ehregnode(ptr %eh.record)
;>   %eh.guard = alloca i32, align 4
;>   call void @llvm.x86.seh.ehguard(ptr %eh.guard)
;>   %eh.esp = call ptr @llvm.stacksave.p0()
;>   %eh.saved_esp = getelementptr inbounds nuw %SEHExceptionRegistration, ptr %eh.record, i32 0, i32 0
;>   store ptr %eh.esp, ptr %eh.saved_esp, align 4
;>   %eh.state = getelementptr inbounds nuw %SEHExceptionRegistration, ptr %eh.record, i32 0, i32 4
;>   store i32 -2, ptr %eh.state, align 4
;>   %eh.tables = call ptr @llvm.x86.seh.lsda(ptr @f)
;>   %eh.table_bits = ptrtoint ptr %eh.tables to i32
;>   %eh.cookie = load i32, ptr @__security_cookie, align 4
;>   %eh.table_masked = xor i32 %eh.table_bits, %eh.cookie
;>   %eh.scope_table = getelementptr inbounds nuw %SEHExceptionRegistration, ptr %eh.record, i32 0, i32 3
;>   store i32 %eh.table_masked, ptr %eh.scope_table, align 4
;>   %eh.cookie.1 = load i32, ptr @__security_cookie, align 4
;>   %eh.ebp = call ptr @llvm.frameaddress.p0(i32 0)
;>   %eh.ebp_bits = ptrtoint ptr %eh.ebp to i32
;>   %eh.ebp_masked = xor i32 %eh.ebp_bits, %eh.cookie.1
;>   store i32 %eh.ebp_masked, ptr %eh.guard, align 4
;>   %eh.node = getelementptr inbounds nuw %SEHExceptionRegistration, ptr %eh.record, i32 0, i32 2
;>   %eh.handler = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node, i32 0, i32 1
;>   store ptr @_except_handler4, ptr %eh.handler, align 4
;>   %eh.older = load ptr, ptr addrspace(257) null, align 4
;>   %eh.next = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node, i32 0, i32 0
;>   store ptr %eh.older, ptr %eh.next, align 4
;>   store ptr %eh.node, ptr addrspace(257) null, align 4
;>   %eh.state.1 = getelementptr inbounds nuw %SEHExceptionRegistration, ptr %eh.record, i32 0, i32 4
;>   store i32 0, ptr %eh.state.1, align 4
;>   %eh.node.1 = getelementptr inbounds nuw %SEHExceptionRegistration, ptr %eh.record, i32 0, i32 2
;>   %eh.next.1 = getelementptr inbounds nuw %EHRegistrationNode, ptr %eh.node.1, i32 0, i32 0
;>   %eh.older.1 = load ptr, ptr %eh.next.1, align 4
;>   store ptr %eh.older.1, ptr addrspace(257) null, align 4
;> declare void @llvm.x86.seh.ehregnode(ptr)
;> declare void @llvm.x86.seh.ehguard(ptr)
;> declare ptr @llvm.stacksave.p0()
;> declare ptr @llvm.x86.seh.lsda(ptr)
;> @__security_cookie = external global i32
;> declare ptr @llvm.frameaddress.p0(i32)
