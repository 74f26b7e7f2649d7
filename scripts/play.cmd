@echo off
rem Runs netgame from this checkout: scripts\play host mancala
setlocal
set python=python
where py >nul 2>nul && set python=py -3
%python% "%~dp0environment.py" play netgame %*
