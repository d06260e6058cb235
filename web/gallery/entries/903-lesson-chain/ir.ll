; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

%rtti.TypeDescriptor2 = type { ptr, ptr, [3 x i8] }
%eh.CatchableType = type { i32, ptr, i32, i32, i32, i32, ptr }
%eh.CatchableTypeArray.1 = type { i32, [1 x ptr] }
%eh.ThrowInfo = type { i32, ptr, ptr, ptr }

$_universal_crt = comdat any

$"??_C@_06IJAHEPJC@?$CFs?$CL?$CFd?5?$AA@" = comdat any

$"??_R0H@8" = comdat any

$"_CT??_R0H@84" = comdat any

$_CTA1H = comdat any

$_TI1H = comdat any

$"??_C@_05CGDPOPDB@plain?$AA@" = comdat any

$"??_C@_04GHJNJNPO@main?$AA@" = comdat any

@_universal_crt = weak_odr dso_local local_unnamed_addr global i8 1, comdat, align 1
@"?first@?1??report@@YAXPBD@Z@4PAURecord@@A" = internal unnamed_addr global ptr null, align 4
@"??_C@_06IJAHEPJC@?$CFs?$CL?$CFd?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [7 x i8] c"%s+%d \00", comdat, align 1
@"??_7type_info@@6B@" = external constant ptr
@"??_R0H@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }, comdat
@"_CT??_R0H@84" = linkonce_odr unnamed_addr constant %eh.CatchableType { i32 1, ptr @"??_R0H@8", i32 0, i32 -1, i32 0, i32 4, ptr null }, section ".xdata", comdat
@_CTA1H = linkonce_odr unnamed_addr constant %eh.CatchableTypeArray.1 { i32 1, [1 x ptr] [ptr @"_CT??_R0H@84"] }, section ".xdata", comdat
@_TI1H = linkonce_odr unnamed_addr constant %eh.ThrowInfo { i32 0, ptr null, ptr null, ptr @_CTA1H }, section ".xdata", comdat
@"??_C@_05CGDPOPDB@plain?$AA@" = linkonce_odr dso_local unnamed_addr constant [6 x i8] c"plain\00", comdat, align 1
@"??_C@_04GHJNJNPO@main?$AA@" = linkonce_odr dso_local unnamed_addr constant [5 x i8] c"main\00", comdat, align 1

; Function Attrs: mustprogress noinline
define dso_local void @"?report@@YAXPBD@Z"(ptr noundef %who) local_unnamed_addr #0 !dbg !7 {
entry:
  %tmp = alloca i32, align 4
  %0 = load volatile i32, ptr addrspace(257) null, align 2147483648, !dbg !10
  %1 = inttoptr i32 %0 to ptr, !dbg !10
  %2 = load ptr, ptr @"?first@?1??report@@YAXPBD@Z@4PAURecord@@A", align 4, !dbg !11
  %tobool.not = icmp eq ptr %2, null, !dbg !11
  br i1 %tobool.not, label %if.then, label %if.end, !dbg !11

if.then:                                          ; preds = %entry
  store ptr %1, ptr @"?first@?1??report@@YAXPBD@Z@4PAURecord@@A", align 4, !dbg !11
  br label %if.end, !dbg !11

if.end:                                           ; preds = %if.then, %entry
  %3 = load ptr, ptr @"?first@?1??report@@YAXPBD@Z@4PAURecord@@A", align 4
  %cmp.not7 = icmp eq ptr %3, %1, !dbg !12
  br i1 %cmp.not7, label %for.end, label %for.body, !dbg !12

for.body:                                         ; preds = %if.end, %for.body
  %added.09 = phi i32 [ %inc, %for.body ], [ 0, %if.end ]
  %record.08 = phi ptr [ %4, %for.body ], [ %1, %if.end ]
  %inc = add nuw nsw i32 %added.09, 1, !dbg !13
  %4 = load ptr, ptr %record.08, align 4, !dbg !12
  %cmp.not = icmp eq ptr %4, %3, !dbg !12
  br i1 %cmp.not, label %for.end, label %for.body, !dbg !12, !llvm.loop !14

for.end:                                          ; preds = %for.body, %if.end
  %added.0.lcssa = phi i32 [ 0, %if.end ], [ %inc, %for.body ], !dbg !17
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_06IJAHEPJC@?$CFs?$CL?$CFd?5?$AA@", ptr noundef %who, i32 noundef %added.0.lcssa), !dbg !18
  %cmp1 = icmp slt i32 %call, 0, !dbg !18
  br i1 %cmp1, label %if.then2, label %if.end3, !dbg !18

if.then2:                                         ; preds = %for.end
  store i32 0, ptr %tmp, align 4, !dbg !19
  call void @_CxxThrowException(ptr nonnull %tmp, ptr nonnull @_TI1H) #3, !dbg !19
  unreachable, !dbg !19

if.end3:                                          ; preds = %for.end
  ret void, !dbg !20
}

; Function Attrs: nofree nounwind
declare dso_local noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #1

declare dso_local x86_stdcallcc void @_CxxThrowException(ptr, ptr) local_unnamed_addr

; Function Attrs: mustprogress noinline
define dso_local void @"?plain@@YAXXZ"() local_unnamed_addr #0 !dbg !21 {
entry:
  tail call void @"?report@@YAXPBD@Z"(ptr noundef nonnull @"??_C@_05CGDPOPDB@plain?$AA@"), !dbg !22
  ret void, !dbg !22
}

; Function Attrs: mustprogress noinline
define dso_local void @"?guarded@@YAXXZ"() local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 !dbg !23 {
entry:
  invoke void @"?plain@@YAXXZ"()
          to label %try.cont unwind label %catch.dispatch, !dbg !24

catch.dispatch:                                   ; preds = %entry
  %0 = catchswitch within none [label %catch] unwind to caller, !dbg !24

catch:                                            ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"??_R0H@8", i32 0, ptr null], !dbg !24
  catchret from %1 to label %try.cont, !dbg !24

try.cont:                                         ; preds = %entry, %catch
  ret void, !dbg !25
}

declare dso_local i32 @__CxxFrameHandler3(...)

; Function Attrs: mustprogress noinline norecurse
define dso_local noundef i32 @main() local_unnamed_addr #2 !dbg !26 {
entry:
  tail call void @"?report@@YAXPBD@Z"(ptr noundef nonnull @"??_C@_04GHJNJNPO@main?$AA@"), !dbg !27
  tail call void @"?guarded@@YAXXZ"(), !dbg !28
  tail call void @"?report@@YAXPBD@Z"(ptr noundef nonnull @"??_C@_04GHJNJNPO@main?$AA@"), !dbg !29
  ret i32 0, !dbg !30
}

attributes #0 = { mustprogress noinline "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress noinline norecurse "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { noreturn }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 7, !"Dwarf Version", i32 4}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "report", scope: !1, file: !1, line: 6, type: !8, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{}
!10 = !DILocation(line: 8, scope: !7)
!11 = !DILocation(line: 9, scope: !7)
!12 = !DILocation(line: 11, scope: !7)
!13 = !DILocation(line: 12, scope: !7)
!14 = distinct !{!14, !12, !13, !15, !16}
!15 = !{!"llvm.loop.mustprogress"}
!16 = !{!"llvm.loop.unroll.disable"}
!17 = !DILocation(line: 0, scope: !7)
!18 = !DILocation(line: 13, scope: !7)
!19 = !DILocation(line: 14, scope: !7)
!20 = !DILocation(line: 15, scope: !7)
!21 = distinct !DISubprogram(name: "plain", scope: !1, file: !1, line: 16, type: !8, scopeLine: 16, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!22 = !DILocation(line: 16, scope: !21)
!23 = distinct !DISubprogram(name: "guarded", scope: !1, file: !1, line: 17, type: !8, scopeLine: 17, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!24 = !DILocation(line: 18, scope: !23)
!25 = !DILocation(line: 19, scope: !23)
!26 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 20, type: !8, scopeLine: 20, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!27 = !DILocation(line: 21, scope: !26)
!28 = !DILocation(line: 22, scope: !26)
!29 = !DILocation(line: 23, scope: !26)
!30 = !DILocation(line: 24, scope: !26)
