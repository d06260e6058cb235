; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Guard = type { i8 }

$_ZN5GuardD2Ev = comdat any

@_ZTIi = external constant ptr
@.str = private unnamed_addr constant [10 x i8] c"destroyed\00", align 1

; Function Attrs: mustprogress noinline uwtable
define dso_local void @_Z4stepi(i32 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp = icmp eq i32 %n, 2, !dbg !15
  br i1 %cmp, label %if.then, label %if.end, !dbg !16

if.then:                                          ; preds = %entry
  %exception = tail call ptr @__cxa_allocate_exception(i64 4) #6, !dbg !17
  store i32 2, ptr %exception, align 16, !dbg !17, !tbaa !8
  tail call void @__cxa_throw(ptr nonnull %exception, ptr nonnull @_ZTIi, ptr null) #7, !dbg !17
  unreachable, !dbg !17

if.end:                                           ; preds = %entry
  ret void, !dbg !18
}

declare ptr @__cxa_allocate_exception(i64) local_unnamed_addr

; Function Attrs: cold noreturn
declare void @__cxa_throw(ptr, ptr, ptr) local_unnamed_addr #1

; Function Attrs: mustprogress noinline uwtable
define dso_local noundef i32 @_Z4workv() local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !19 {
entry:
  %guard = alloca %struct.Guard, align 1
  invoke void @_Z4stepi(i32 noundef 1)
          to label %invoke.cont unwind label %lpad, !dbg !20

invoke.cont:                                      ; preds = %entry
  invoke void @_Z4stepi(i32 noundef 2)
          to label %invoke.cont1 unwind label %lpad, !dbg !21

invoke.cont1:                                     ; preds = %invoke.cont
  invoke void @_Z4stepi(i32 noundef 3)
          to label %invoke.cont2 unwind label %lpad, !dbg !22

invoke.cont2:                                     ; preds = %invoke.cont1
  call void @_ZN5GuardD2Ev(ptr noundef nonnull align 1 dereferenceable(1) %guard) #6, !dbg !23
  br label %return, !dbg !24

lpad:                                             ; preds = %invoke.cont1, %invoke.cont, %entry
  %0 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi, !dbg !25
  %1 = extractvalue { ptr, i32 } %0, 1, !dbg !25
  call void @_ZN5GuardD2Ev(ptr noundef nonnull align 1 dereferenceable(1) %guard) #6, !dbg !23
  %2 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #6, !dbg !23
  %matches = icmp eq i32 %1, %2, !dbg !23
  br i1 %matches, label %catch, label %eh.resume, !dbg !23

catch:                                            ; preds = %lpad
  %3 = extractvalue { ptr, i32 } %0, 0, !dbg !25
  %4 = call ptr @__cxa_begin_catch(ptr %3) #6, !dbg !23
  %5 = load i32, ptr %4, align 4, !dbg !26, !tbaa !8
  call void @__cxa_end_catch() #6, !dbg !27
  br label %return

return:                                           ; preds = %invoke.cont2, %catch
  %retval.0 = phi i32 [ 0, %invoke.cont2 ], [ %5, %catch ], !dbg !28
  ret i32 %retval.0, !dbg !29

eh.resume:                                        ; preds = %lpad
  resume { ptr, i32 } %0, !dbg !23
}

declare i32 @__gxx_personality_v0(...)

; Function Attrs: mustprogress noinline nounwind uwtable
define linkonce_odr dso_local void @_ZN5GuardD2Ev(ptr noundef nonnull align 1 dereferenceable(1) %this) unnamed_addr #2 comdat align 2 personality ptr @__gxx_personality_v0 !dbg !30 {
entry:
  %call = tail call i32 @puts(ptr noundef nonnull dereferenceable(1) @.str), !dbg !31
  ret void, !dbg !32
}

; Function Attrs: nofree nosync nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #3

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

; Function Attrs: mustprogress noinline norecurse uwtable
define dso_local noundef i32 @main() local_unnamed_addr #4 !dbg !33 {
entry:
  %call = tail call noundef i32 @_Z4workv(), !dbg !34
  ret i32 0, !dbg !35
}

; Function Attrs: nofree nounwind
declare !dbg !36 noundef i32 @puts(ptr noundef readonly captures(none)) local_unnamed_addr #5

attributes #0 = { mustprogress noinline uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { cold noreturn }
attributes #2 = { mustprogress noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nofree nosync nounwind memory(none) }
attributes #4 = { mustprogress noinline norecurse uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nounwind }
attributes #7 = { noreturn }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "e1a75b7829c5e569ae89c8be237960e4")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C++ TBAA"}
!12 = distinct !DISubprogram(name: "step", scope: !1, file: !1, line: 4, type: !13, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 4, column: 26, scope: !12, atomGroup: 1, atomRank: 2)
!16 = !DILocation(line: 4, column: 26, scope: !12, atomGroup: 1, atomRank: 1)
!17 = !DILocation(line: 4, column: 32, scope: !12)
!18 = !DILocation(line: 4, column: 41, scope: !12, atomGroup: 2, atomRank: 1)
!19 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 6, type: !13, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!20 = !DILocation(line: 9, column: 5, scope: !19)
!21 = !DILocation(line: 10, column: 5, scope: !19)
!22 = !DILocation(line: 11, column: 5, scope: !19)
!23 = !DILocation(line: 12, column: 3, scope: !19)
!24 = !DILocation(line: 15, column: 3, scope: !19, atomGroup: 3, atomRank: 1)
!25 = !DILocation(line: 16, column: 1, scope: !19)
!26 = !DILocation(line: 12, column: 3, scope: !19, atomGroup: 1, atomRank: 2)
!27 = !DILocation(line: 14, column: 3, scope: !19)
!28 = !DILocation(line: 0, scope: !19)
!29 = !DILocation(line: 16, column: 1, scope: !19, atomGroup: 4, atomRank: 1)
!30 = distinct !DISubprogram(name: "~Guard", scope: !1, file: !1, line: 3, type: !13, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!31 = !DILocation(line: 3, column: 27, scope: !30)
!32 = !DILocation(line: 3, column: 46, scope: !30, atomGroup: 1, atomRank: 1)
!33 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 17, type: !13, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!34 = !DILocation(line: 17, column: 14, scope: !33)
!35 = !DILocation(line: 17, column: 22, scope: !33, atomGroup: 1, atomRank: 1)
!36 = !DISubprogram(name: "puts", scope: !1, file: !1, line: 1, type: !13, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
