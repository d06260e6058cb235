; ModuleID = 'source.c'
source_filename = "source.c"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

%struct.anon = type { i32, ptr }

$_universal_crt = comdat any

$"??_C@_04LGCHLLIH@?$CFlX?5?$AA@" = comdat any

$"??_C@_07OPMKNLH@before?5?$AA@" = comdat any

$"??_C@_05CMKPCFDK@after?$AA@" = comdat any

@_universal_crt = weak_odr dso_local local_unnamed_addr global i8 1, comdat, align 1
@"??_C@_04LGCHLLIH@?$CFlX?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [5 x i8] c"%lX \00", comdat, align 1
@"??_C@_07OPMKNLH@before?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [8 x i8] c"before \00", comdat, align 1
@"??_C@_05CMKPCFDK@after?$AA@" = linkonce_odr dso_local unnamed_addr constant [6 x i8] c"after\00", comdat, align 1

; Function Attrs: nofree noinline nounwind
define dso_local noundef i32 @handler(ptr noundef readonly captures(none) %what, ptr readnone captures(none) %record, ptr noundef captures(none) %where, ptr readnone captures(none) %unused) #0 !dbg !7 {
entry:
  %0 = load i32, ptr %what, align 4, !dbg !10
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_04LGCHLLIH@?$CFlX?5?$AA@", i32 noundef %0), !dbg !10
  %Eip = getelementptr inbounds nuw i8, ptr %where, i32 184, !dbg !11
  %1 = load i32, ptr %Eip, align 4, !dbg !11
  %add = add i32 %1, 1, !dbg !11
  store i32 %add, ptr %Eip, align 4, !dbg !11
  ret i32 0, !dbg !12
}

; Function Attrs: nofree nounwind
declare dso_local noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #1

; Function Attrs: noinline nounwind
define dso_local noundef i32 @main() local_unnamed_addr #2 !dbg !13 {
entry:
  %record = alloca %struct.anon, align 4
  %0 = load volatile i32, ptr addrspace(257) null, align 2147483648, !dbg !14
  store i32 %0, ptr %record, align 4, !dbg !14
  %handler = getelementptr inbounds nuw i8, ptr %record, i32 4, !dbg !14
  store ptr @handler, ptr %handler, align 4, !dbg !14
  %1 = ptrtoint ptr %record to i32, !dbg !15
  store atomic volatile i32 %1, ptr addrspace(257) null release, align 2147483648, !dbg !15
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_07OPMKNLH@before?5?$AA@"), !dbg !16
  call void @llvm.debugtrap(), !dbg !17
  %call1 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_05CMKPCFDK@after?$AA@"), !dbg !18
  %2 = load i32, ptr %record, align 4, !dbg !19
  store atomic volatile i32 %2, ptr addrspace(257) null release, align 2147483648, !dbg !19
  ret i32 0, !dbg !20
}

; Function Attrs: nounwind
declare void @llvm.debugtrap() #3

attributes #0 = { nofree noinline nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { noinline nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.c", directory: ".")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 7, !"Dwarf Version", i32 4}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "handler", scope: !1, file: !1, line: 5, type: !8, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{}
!10 = !DILocation(line: 7, scope: !7)
!11 = !DILocation(line: 8, scope: !7)
!12 = !DILocation(line: 9, scope: !7)
!13 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 11, type: !8, scopeLine: 11, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!14 = !DILocation(line: 13, scope: !13)
!15 = !DILocation(line: 14, scope: !13)
!16 = !DILocation(line: 15, scope: !13)
!17 = !DILocation(line: 16, scope: !13)
!18 = !DILocation(line: 17, scope: !13)
!19 = !DILocation(line: 18, scope: !13)
!20 = !DILocation(line: 19, scope: !13)
