; ModuleID = 'source.c'
source_filename = "source.c"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

; Function Attrs: noinline nounwind
define dso_local void @work() #0 personality ptr @_except_handler3 !dbg !7 {
entry:
  %__exception_code = alloca i32, align 4
  call void (...) @llvm.localescape(ptr nonnull %__exception_code)
  invoke void @step(i32 noundef 1) #5
          to label %invoke.cont unwind label %ehcleanup, !dbg !10

invoke.cont:                                      ; preds = %entry
  invoke fastcc void @"?fin$0@0@work@@"() #5
          to label %invoke.cont1 unwind label %catch.dispatch, !dbg !11

invoke.cont1:                                     ; preds = %invoke.cont
  invoke void @step(i32 noundef 2) #5
          to label %__try.cont unwind label %catch.dispatch, !dbg !12

catch.dispatch:                                   ; preds = %invoke.cont, %ehcleanup, %invoke.cont1, %invoke.cont2
  %0 = catchswitch within none [label %__except.ret] unwind to caller, !dbg !13

__except.ret:                                     ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"?filt$0@0@work@@"], !dbg !13
  catchret from %1 to label %__except, !dbg !13

__except:                                         ; preds = %__except.ret
  call void @step(i32 noundef 3) #6, !dbg !14
  br label %__try.cont, !dbg !15

__try.cont:                                       ; preds = %invoke.cont1, %__except
  ret void, !dbg !16

ehcleanup:                                        ; preds = %entry
  %2 = cleanuppad within none [], !dbg !11
  invoke fastcc void @"?fin$0@0@work@@"() #5 [ "funclet"(token %2) ]
          to label %invoke.cont2 unwind label %catch.dispatch, !dbg !11

invoke.cont2:                                     ; preds = %ehcleanup
  cleanupret from %2 unwind label %catch.dispatch, !dbg !11
}

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal noundef i32 @"?filt$0@0@work@@"() #1 !dbg !17 {
entry:
  %0 = tail call ptr @llvm.frameaddress.p0(i32 1)
  %1 = tail call ptr @llvm.eh.recoverfp(ptr nonnull @work, ptr %0)
  %__exception_code = tail call ptr @llvm.localrecover(ptr nonnull @work, ptr %1, i32 0)
  %2 = getelementptr inbounds i8, ptr %0, i32 -20, !dbg !20
  %3 = load ptr, ptr %2, align 4, !dbg !20
  %4 = load ptr, ptr %3, align 4, !dbg !20
  %5 = load i32, ptr %4, align 4, !dbg !20
  store i32 %5, ptr %__exception_code, align 4, !dbg !20
  ret i32 1, !dbg !20
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.frameaddress.p0(i32 immarg) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.eh.recoverfp(ptr, ptr) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.localrecover(ptr, ptr, i32 immarg) #2

; Function Attrs: noinline nounwind
define internal fastcc void @"?fin$0@0@work@@"() unnamed_addr #0 !dbg !21 {
entry:
  tail call void @tidy() #6, !dbg !23
  ret void, !dbg !24
}

declare dso_local void @tidy() local_unnamed_addr #3

declare dso_local void @step(i32 noundef) local_unnamed_addr #3

declare dso_local i32 @_except_handler3(...)

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.localescape(...) #4

attributes #0 = { noinline nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #3 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #5 = { noinline }
attributes #6 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.c", directory: ".", checksumkind: CSK_MD5, checksum: "fdb01829d4ba2af8a451d5da3a946cd8")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 2, !"CodeView", i32 1}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 4, type: !8, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{null}
!10 = !DILocation(line: 7, scope: !7)
!11 = !DILocation(line: 8, scope: !7)
!12 = !DILocation(line: 11, scope: !7)
!13 = !DILocation(line: 12, scope: !7)
!14 = !DILocation(line: 13, scope: !7)
!15 = !DILocation(line: 14, scope: !7)
!16 = !DILocation(line: 15, scope: !7)
!17 = distinct !DISubprogram(linkageName: "?filt$0@0@work@@", scope: !1, file: !1, line: 12, type: !18, scopeLine: 12, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!18 = !DISubroutineType(types: !19)
!19 = !{}
!20 = !DILocation(line: 12, scope: !17)
!21 = distinct !DISubprogram(linkageName: "?fin$0@0@work@@", scope: !1, file: !1, line: 8, type: !22, scopeLine: 8, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!22 = !DISubroutineType(cc: DW_CC_nocall, types: !19)
!23 = !DILocation(line: 9, scope: !21)
!24 = !DILocation(line: 10, scope: !21)
