; ModuleID = 'source.c'
source_filename = "source.c"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

%struct.anon = type { i32, ptr, ptr }

$"??_C@_09PEEPGEBH@hijacked?5?$AA@" = comdat any

$"??_C@_08GHEJNDDC@overrun?5?$AA@" = comdat any

$"??_C@_08CAIAMIBP@handled?5?$AA@" = comdat any

@"??_C@_09PEEPGEBH@hijacked?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [10 x i8] c"hijacked \00", comdat, align 1
@forged = dso_local constant %struct.anon { i32 -1, ptr @evil, ptr @evil }, align 4
@"??_C@_08GHEJNDDC@overrun?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [9 x i8] c"overrun \00", comdat, align 1
@"??_C@_08CAIAMIBP@handled?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [9 x i8] c"handled \00", comdat, align 1

; Function Attrs: nofree noinline nounwind
define dso_local noundef i32 @evil() #0 !dbg !7 {
entry:
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_09PEEPGEBH@hijacked?5?$AA@"), !dbg !11
  ret i32 0, !dbg !12
}

; Function Attrs: nofree nounwind
declare dso_local noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #1

; Function Attrs: nofree noinline nounwind
define dso_local void @overrun() local_unnamed_addr #0 !dbg !13 {
entry:
  %0 = load volatile i32, ptr addrspace(257) null, align 2147483648, !dbg !16
  %1 = inttoptr i32 %0 to ptr, !dbg !16
  %arrayidx = getelementptr inbounds nuw i8, ptr %1, i32 8, !dbg !17
  store ptr @forged, ptr %arrayidx, align 4, !dbg !17
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_08GHEJNDDC@overrun?5?$AA@"), !dbg !18
  store atomic volatile i32 0, ptr null release, align 2147483648, !dbg !19
  ret void, !dbg !20
}

; Function Attrs: nofree noinline nounwind
define dso_local noundef i32 @main() #0 personality ptr @_except_handler3 !dbg !21 {
entry:
  %__exception_code = alloca i32, align 4
  call void (...) @llvm.localescape(ptr nonnull %__exception_code)
  invoke void @overrun() #5
          to label %__try.cont unwind label %catch.dispatch, !dbg !22

catch.dispatch:                                   ; preds = %entry
  %0 = catchswitch within none [label %__except.ret] unwind to caller, !dbg !22

__except.ret:                                     ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"?filt$0@0@main@@"], !dbg !22
  catchret from %1 to label %__except, !dbg !22

__except:                                         ; preds = %__except.ret
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_08CAIAMIBP@handled?5?$AA@"), !dbg !23
  br label %__try.cont, !dbg !23

__try.cont:                                       ; preds = %entry, %__except
  ret i32 0, !dbg !24
}

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal noundef i32 @"?filt$0@0@main@@"() #2 !dbg !25 {
entry:
  %0 = tail call ptr @llvm.frameaddress.p0(i32 1)
  %1 = tail call ptr @llvm.eh.recoverfp(ptr nonnull @main, ptr %0)
  %__exception_code = tail call ptr @llvm.localrecover(ptr nonnull @main, ptr %1, i32 0)
  %2 = getelementptr inbounds i8, ptr %0, i32 -20, !dbg !28
  %3 = load ptr, ptr %2, align 4, !dbg !28
  %4 = load ptr, ptr %3, align 4, !dbg !28
  %5 = load i32, ptr %4, align 4, !dbg !28
  store i32 %5, ptr %__exception_code, align 4, !dbg !28
  ret i32 1, !dbg !28
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.frameaddress.p0(i32 immarg) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.eh.recoverfp(ptr, ptr) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.localrecover(ptr, ptr, i32 immarg) #3

declare dso_local i32 @_except_handler3(...)

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.localescape(...) #4

attributes #0 = { nofree noinline nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #5 = { noinline }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.c", directory: ".", checksumkind: CSK_MD5, checksum: "dc8efc5b05426b9e7a874ad79d9f2ee6")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 2, !"CodeView", i32 1}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "evil", scope: !1, file: !1, line: 3, type: !8, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{!10}
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 4, scope: !7)
!12 = !DILocation(line: 5, scope: !7)
!13 = distinct !DISubprogram(name: "overrun", scope: !1, file: !1, line: 11, type: !14, scopeLine: 11, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!14 = !DISubroutineType(types: !15)
!15 = !{null}
!16 = !DILocation(line: 12, scope: !13)
!17 = !DILocation(line: 13, scope: !13)
!18 = !DILocation(line: 14, scope: !13)
!19 = !DILocation(line: 15, scope: !13)
!20 = !DILocation(line: 16, scope: !13)
!21 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 17, type: !8, scopeLine: 17, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!22 = !DILocation(line: 18, scope: !21)
!23 = !DILocation(line: 19, scope: !21)
!24 = !DILocation(line: 20, scope: !21)
!25 = distinct !DISubprogram(linkageName: "?filt$0@0@main@@", scope: !1, file: !1, line: 19, type: !26, scopeLine: 19, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!26 = !DISubroutineType(types: !27)
!27 = !{}
!28 = !DILocation(line: 19, scope: !25)
