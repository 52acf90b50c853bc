@echo off
title Scathe
if not exist "%~dp0python\python.exe" (
    echo Unpack the zip first: right-click it, and choose "Extract All".
    echo Entpacke zuerst die Zip-Datei: Rechtsklick darauf, dann "Alle extrahieren".
    echo Il faut d'abord extraire le zip : clic droit, puis "Extraire tout".
    pause
    exit /b 1
)
echo Scathe ...
"%~dp0python\python.exe" -I -m scathe.cli.launcher %*
if errorlevel 1 pause
