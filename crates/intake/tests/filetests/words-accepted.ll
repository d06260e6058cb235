; Every kind of word, in its place.
$variable = comdat nodeduplicate
@variable = weak dso_local hidden thread_local(initialexec) unnamed_addr addrspace(1) externally_initialized global i32 0, section ".data", comdat, align 4, no_sanitize_address
@inside = constant ptr getelementptr inbounds nuw inrange(-4, 4) (i8, ptr @step, i32 4)

declare void @step()
declare extern_weak dllimport x86_stdcallcc noundef zeroext i8 @imported(ptr nocapture readonly align 4) unnamed_addr addrspace(0) readonly argmemonly #0

define void @sound(i32 %n, float %x) {
  %a = add nuw nsw i32 %n, 1
  %b = or disjoint i32 %n, 1
  %c = icmp samesign ult i32 %n, 1
  %d = fcmp fast true float %x, %x
  %e = uitofp nneg i32 %n to float
  call void asm sideeffect alignstack inteldialect unwind "", ""()
  call addrspace(0) void @step()
      cold nounwind
  ret void
}

attributes #0 = { alignstack=4 uwtable(sync) "key"="value" }
