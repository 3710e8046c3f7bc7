package io.qspace.itests.crash.app;

import jakarta.ejb.EJB;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

@WebServlet("/move")
public class MoverServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @EJB
    private transient Mover mover;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) {
        mover.move(request.getParameter("queue"), request.getParameter("job"));
    }
}
